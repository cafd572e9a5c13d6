serial-cannot-open = No se puede abrir { $key }: { $error }. Revisa el cable, el nombre y sus permisos.
serial-lost = Se ha perdido la conexión con { $controller ->
    [Arduino] el Arduino
   *[other] { $controller }
    } en { $port } ({ $why }). Vuelve a conectarlo.
serial-full = no acepta más bytes
serial-not-open = no está abierta
serial-silent = El Arduino de { $port } ha dejado de responder. Revisa su cable y su alimentación.
serial-no-mode = El pin { $pin } del Arduino de { $port } no tiene el modo { $mode }. Cambia { $key }.
serial-no-input = El Arduino de { $port } no tiene la entrada A{ $channel }. Cambia { $key }.
serial-no-firmata = Firmata no responde en { $port }. Revisa { $key } y carga StandardFirmata.
serial-restarted = El Arduino de { $port } se ha reiniciado. Da a los motores y servos una alimentación propia.
