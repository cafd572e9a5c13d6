### Model-translated.

recorder-no-pictures = Die Aufzeichnung hat keine Bilder, die sie behalten könnte.
recorder-no-game = Es wird keine Partie aufgezeichnet.
recorder-no-room = In der Aufzeichnung dieser Partie ist kein Platz für weitere Bilder.
recorder-not-sealed = { $bag } bleibt ohne Index und Kompression: { $error }
recorder-folder-full = Es werden keine Partien aufgezeichnet: { $folder } hat die Grenze von { $megabytes } MB erreicht. Verschiebe einige oder setze limit_mb oder delete_oldest des Rekorders.
recorder-too-long = Die Aufzeichnung dieser Partie hat 10 MB erreicht; der Rest wird nicht aufgezeichnet.
recorder-cannot-write = Diese Partie wird nicht aufgezeichnet, weil { $folder } nicht beschreibbar ist: { $error }.
