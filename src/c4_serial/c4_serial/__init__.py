"""Serial ports, and the Firmata protocol of an Arduino on one."""
