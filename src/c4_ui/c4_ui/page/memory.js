// Browser storage, which may be switched off.

export const memory = {
  get(key) {
    try {
      return localStorage.getItem(`c4.${key}`);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`c4.${key}`, value);
    } catch {
      // It then lasts until the page is closed.
    }
  },
};
