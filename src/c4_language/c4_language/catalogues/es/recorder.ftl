### Model-translated.

recorder-no-pictures = La grabadora no tiene imágenes que guardar.
recorder-no-game = No se está grabando ninguna partida.
recorder-no-room = En la grabación de esta partida no caben más imágenes.
recorder-not-sealed = { $bag } se queda sin índice ni compresión: { $error }
recorder-folder-full = No se están grabando partidas: { $folder } ha llegado a su límite de { $megabytes } MB. Mueve algunas a otro sitio, o ajusta limit_mb o delete_oldest de la grabadora.
recorder-too-long = La grabación de esta partida ha llegado a 10 MB; el resto no se graba.
recorder-cannot-write = Esta partida no se está grabando, porque no se puede escribir en { $folder }: { $error }.
