recorder-no-pictures = The recorder has no pictures to keep.
recorder-no-game = No game is being recorded.
recorder-no-room = This game's recording has no room for more pictures.
recorder-not-sealed = { $bag } is left without an index or compression: { $error }
recorder-folder-full = Games are not being recorded: { $folder } has reached its limit of { $megabytes } MB. Move some away, or set the recorder's limit_mb or delete_oldest.
recorder-too-long = This game's bag has reached 10 MB; the rest is not recorded.
recorder-cannot-write = This game is not being recorded, as { $folder } cannot be written: { $error }.
