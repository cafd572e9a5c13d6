serial-cannot-open = Cannot open { $key }: { $error }. Check the cable, the name and its permissions.
serial-lost = The link to { $controller ->
    [Arduino] the Arduino
   *[other] { $controller }
    } on { $port } is lost ({ $why }). Plug it in again.
serial-full = it takes no more bytes
serial-not-open = it is not open
serial-silent = The Arduino on { $port } has fallen silent. Check its cable and its power.
serial-no-mode = Pin { $pin } of the Arduino on { $port } has no { $mode } mode. Change { $key }.
serial-no-input = The Arduino on { $port } has no input A{ $channel }. Change { $key }.
serial-no-firmata = No Firmata answers on { $port }. Check { $key }, and upload StandardFirmata.
serial-restarted = The Arduino on { $port } restarted. Give motors and servos a supply of their own.
