referee-game-lost = La partida se ha borrado mientras no se podía escribir en el disco. Pide al anfitrión que envíe N o R.
referee-journal-unwritable = No se enviará ninguna jugada al árbitro. Libera espacio en el disco o permite que c4 escriba en él. No se puede escribir su diario: { $error }
referee-delivery-uncertain = Puede que nuestra jugada, { $byte }, no haya llegado al anfitrión. Si no llegó, pulsa Reenviar.
referee-overtime = Se acabaron nuestros { $seconds } s; la jugada se enviará igualmente cuando esté hecha.
referee-nothing-to-resend = No hay nada que reenviar: la última jugada de la línea no es nuestra.
referee-illegal-report = El robot comunicó { $kind ->
    [pop] una extracción ilegal
   *[other] una jugada ilegal
    } en la columna { $column }; no se ha enviado.
referee-came = { $byte } llegó { $phase ->
   *[idle] antes de toda partida, cuando solo se espera N o R
    [new] después de N, cuando se espera S o W
    [resuming] después de R, cuando se espera s o w
    [listing] en la lista de jugadas que reanuda una partida
    [our_turn] en nuestro turno
    [their_turn] en el turno del rival
    [over] después del final de la partida
    [void] con la posición desconocida, cuando solo se espera N o R
    }, como jugada { $move }
referee-ignored = { $came }, y se ha ignorado: { $why }.
referee-bad-resume = { $came }, pero { $why }. Ahora se desconoce la posición, así que pide al anfitrión que envíe N o R.
referee-out-of-turn = es una jugada fuera de turno
referee-unexpected-byte = no corresponde ahí
referee-unknown-byte = no está en el protocolo (si se repite, revisa el cableado y que el anfitrión use 9600 8N2)
referee-no-mover = nadie sabe quién puso la ficha
referee-not-a-move = no es una jugada
referee-game-over = la partida ha terminado
referee-column-full = la columna { $column } de la imagen está llena
referee-pop-not-allowed = es una extracción, y solo las hay con --game popout
referee-wrong-pop = la ficha de abajo de la columna { $column } de la imagen no es de quien lo envió
referee-port-opening = Estoy abriendo { $port }.
referee-port-closed = El otro extremo ha cerrado { $port }: empieza de nuevo con el nombre del nuevo puerto, o usa `c4 host pty:PATH`, cuyo nombre no cambia.
referee-port-lost = La línea de { $port } se ha cortado: vuelve a conectarla; la partida se conserva.
referee-port-unreachable = No se puede abrir { $port } ({ $error }): escríbelo como socket://HOST:PORT o rfc2217://HOST:PORT y comprueba que su servidor esté en marcha.
referee-port-missing = No existe el puerto serie { $port }: conecta el adaptador o corrige el nombre (puertos encontrados: { $found ->
    [none] ninguno
   *[other] { $found }
    }).
referee-port-busy = El puerto serie { $port } está ocupado: cierra el programa que indica `fuser -v { $port }`.
referee-port-forbidden = No tienes permiso para usar el puerto serie { $port }: ejecuta `sudo usermod -aG { $group } $USER` y vuelve a iniciar sesión.
referee-port-unusable = { $port } no funciona como puerto serie ({ $error }): indica uno como /dev/ttyUSB0.
