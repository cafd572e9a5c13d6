serial-cannot-open = Ich kann { $key } nicht öffnen: { $error }. Prüfe das Kabel, den Namen und die Berechtigungen.
serial-lost = Die Verbindung { $controller ->
    [Arduino] zum Arduino
   *[other] zu { $controller }
    } an { $port } ist unterbrochen ({ $why }). Steck das Kabel wieder ein.
serial-full = es werden keine Bytes mehr angenommen
serial-not-open = sie ist nicht geöffnet
serial-silent = Der Arduino an { $port } antwortet nicht mehr. Prüfe sein Kabel und seine Stromversorgung.
serial-no-mode = Pin { $pin } des Arduino an { $port } hat keinen Modus { $mode }. Ändere { $key }.
serial-no-input = Der Arduino an { $port } hat keinen Eingang A{ $channel }. Ändere { $key }.
serial-no-firmata = An { $port } antwortet kein Firmata. Prüfe { $key } und lade StandardFirmata hoch.
serial-restarted = Der Arduino an { $port } ist neu gestartet. Gib Motoren und Servos eine eigene Stromversorgung.
