announcer-no-clock = Estoy esperando la hora: use_sim_time está activado, pero no se ha publicado nada en /clock.
announcer-open-page = Abre la página y pulsa «Usar esta cámara».
