referee-game-lost = Der Spielstand ging verloren, während der Datenträger nicht beschreibbar war. Bitte den Host, N oder R zu senden.
referee-journal-unwritable = Es wird kein Zug an den Schiedsrichter gesendet. Schaffe Platz auf dem Datenträger oder erlaube c4, darauf zu schreiben. Das Journal lässt sich nicht schreiben: { $error }
referee-delivery-uncertain = Unser Zug, { $byte }, hat den Host vielleicht nicht erreicht. Falls nicht, drücke Erneut senden.
referee-overtime = Unsere { $seconds } s sind um; der Zug wird trotzdem gesendet, sobald er gemacht ist.
referee-nothing-to-resend = Es gibt nichts erneut zu senden: Der letzte Zug auf der Leitung ist nicht unserer.
referee-illegal-report = Der Roboter meldete einen unerlaubten { $kind ->
    [pop] Pop
   *[other] Zug
    } in Spalte { $column }; er wurde nicht gesendet.
referee-came = { $byte } kam als Zug { $move } { $phase ->
   *[idle] vor dem ersten Spiel (erwartet wird nur N oder R)
    [new] nach N (erwartet wird S oder W)
    [resuming] nach R (erwartet wird s oder w)
    [listing] in der Zugliste, die ein Spiel fortsetzt
    [our_turn] in unserer Bedenkzeit
    [their_turn] in der Bedenkzeit des Gegners
    [over] nach dem Ende des Spiels
    [void] bei unbekannter Stellung (erwartet wird nur N oder R)
    }
referee-ignored = { $came } und wurde ignoriert, denn { $why }.
referee-bad-resume = { $came }, aber { $why }. Die Stellung ist jetzt unbekannt. Bitte den Host, N oder R zu senden.
referee-out-of-turn = es ist ein Zug außer der Reihe
referee-unexpected-byte = es gehört nicht dorthin
referee-unknown-byte = es kommt im Protokoll nicht vor (falls sich das wiederholt, prüfe die Kabel und ob der Host 9600 8N2 nutzt)
referee-no-mover = niemand weiß, wer gezogen hat
referee-not-a-move = es ist kein Zug
referee-game-over = das Spiel ist aus
referee-column-full = Spalte { $column } des Bildes ist voll
referee-pop-not-allowed = es ist ein Pop, und den gibt es nur mit --game popout
referee-wrong-pop = die unterste Scheibe in Spalte { $column } des Bildes gehört nicht dem Absender
referee-port-opening = Ich öffne { $port }.
referee-port-closed = Die Gegenseite hat { $port } geschlossen: Starte mit dem Namen des neuen Anschlusses neu oder nutze `c4 host pty:PATH`, dessen Name gleich bleibt.
referee-port-lost = Die Leitung an { $port } ist unterbrochen: Steck sie wieder ein; das Spiel bleibt erhalten.
referee-port-unreachable = { $port } lässt sich nicht öffnen ({ $error }): Schreib es als socket://HOST:PORT oder rfc2217://HOST:PORT und prüfe, ob der Server läuft.
referee-port-missing = Es gibt keinen seriellen Anschluss { $port }: Steck den Adapter ein oder korrigiere den Namen (gefundene Anschlüsse: { $found ->
    [none] keine
   *[other] { $found }
    }).
referee-port-busy = Der serielle Anschluss { $port } ist belegt: Schließe das Programm, das `fuser -v { $port }` nennt.
referee-port-forbidden = Du darfst den seriellen Anschluss { $port } nicht nutzen: Führe `sudo usermod -aG { $group } $USER` aus und melde dich neu an.
referee-port-unusable = { $port } ist kein brauchbarer serieller Anschluss ({ $error }): Nenne einen wie /dev/ttyUSB0.
