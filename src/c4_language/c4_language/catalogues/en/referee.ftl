referee-game-lost = The position was forgotten while the disk could not be written. Ask the host to send N or R.
referee-journal-unwritable = No move will be sent to the referee. Make room on the disk, or let c4 write to it. Its journal cannot be written: { $error }
referee-delivery-uncertain = Our move, { $byte }, may not have reached the host. If it did not, press Resend.
referee-overtime = Our { $seconds } s are up; the move is still sent when it has been made.
referee-nothing-to-resend = There is nothing to resend: the last move on the line is not ours.
referee-illegal-report = The robot reported an illegal { $kind } in column { $column }; it was not sent.
referee-came = { $byte } came { $phase ->
   *[idle] before any game, when only N or R is expected
    [new] after N, when S or W is expected
    [resuming] after R, when s or w is expected
    [listing] in the list of moves that resumes a game
    [our_turn] on our turn
    [their_turn] on the opponent's turn
    [over] after the end of the game
    [void] while the position is unknown, when only N or R is expected
    }, as move { $move }
referee-ignored = { $came }, and was ignored: { $why }.
referee-bad-resume = { $came }, but { $why }. The position is now unknown, so ask the host to send N or R.
referee-out-of-turn = it is a move out of turn
referee-unexpected-byte = it does not belong there
referee-unknown-byte = it is not in the protocol (if this repeats, check the wiring and that the host uses 9600 8N2)
referee-no-mover = nobody knows who placed it
referee-not-a-move = it is not a move
referee-game-over = the game is over
referee-column-full = column { $column } of the picture is full
referee-pop-not-allowed = it is a pop, and only --game popout has those
referee-wrong-pop = the bottom of column { $column } of the picture is not the sender's chip
referee-port-opening = Opening { $port }.
referee-port-closed = The other end closed { $port }: start again with the new port's name, or use `c4 host pty:PATH`, whose name stays the same.
referee-port-lost = The line on { $port } is down: plug it back in; the game is kept.
referee-port-unreachable = Cannot open { $port } ({ $error }): write it as socket://HOST:PORT or rfc2217://HOST:PORT, and check that its server is running.
referee-port-missing = There is no serial port { $port }: plug in the adapter or correct the name (ports found: { $found ->
    [none] none
   *[other] { $found }
    }).
referee-port-busy = The serial port { $port } is busy: close the program that `fuser -v { $port }` names.
referee-port-forbidden = You may not use the serial port { $port }: run `sudo usermod -aG { $group } $USER`, then log in again.
referee-port-unusable = { $port } does not work as a serial port ({ $error }): name one such as /dev/ttyUSB0.
