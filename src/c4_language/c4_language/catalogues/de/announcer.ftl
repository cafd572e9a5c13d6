announcer-no-clock = Ich warte auf die Zeit: use_sim_time ist gesetzt, aber auf /clock wurde noch nichts veröffentlicht.
announcer-open-page = Öffne die Seite und drücke „Diese Kamera nutzen“.
