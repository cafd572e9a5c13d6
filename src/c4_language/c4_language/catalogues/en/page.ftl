## The header and the panels

page-title = c4: play the robot
page-language = Language
page-watching-only = Watching only
page-inside = Inside
page-sound-on = Sound on
page-sound-off = Sound off
page-full-screen = Full screen
page-stop = STOP
page-the-game = The game
page-players = Players
page-you = You
page-robot = Robot
page-opponent = Opponent
page-new-game = New game
page-game = Game
page-level = Level
page-goes-first = Goes first
page-you-play = You play
page-hint = Hint
page-take-back = Take back
page-carry-on = Carry on
page-play-again = Play again
page-back-to-game = Back to this game
page-review-last-game = Review the last game
page-give-up-question = Give up this game and start a new one?
page-keep-playing = Keep playing
page-give-up = Start a new game
page-arm-picture = The simulated arm
page-my-arm = My arm
page-camera-picture = The camera's picture, with what the robot reads in it
page-what-i-see = What I see
page-guard = Guard
page-no-picture = No picture
page-picture-private = Pictures need the token.
page-picture-old = This picture is old.
page-rig = The rig
page-board-is-empty = This board is empty
page-reset = Reset and arm
page-continue = Continue
page-reloaded = Reloaded
# Before and in the field for the number of chips.
page-with = with
page-all = all
page-resend = Resend
page-resend-last = Resend the last move
page-that-was-wrong = That was wrong
page-which-fault = Fault to inject
page-inject = Trip me up
page-put-right = Put right
page-fault = { $name ->
    [miss] My { $piece } misses
    [topple] I knock a piece over
    [wrong_column] I hit the wrong spot
    [late_chip] My { $piece } is seen late
    [hand] A hand in the way
    [played_twice] You play twice
    [wrong_colour] You play my colour
    [out_of_turn] You play out of turn
    [chip_moved] You move a { $piece }
    [chip_removed] You take a { $piece }
    [empty_gripper] Empty gripper
    [dispenser_empty] Dispenser empty
    [camera_frozen] Camera frozen
    [camera_dark] Camera dark
    [camera_bumped] Camera bumped
    [board_bumped] Board bumped
   *[other] { $title }
    }

## Games, pieces and the board

page-game-name = { $name ->
    [connect4] Connect 4
    [popout] PopOut
    [tictactoe] Tic-tac-toe
    [chess] Chess
   *[other] { $title }
    }
page-level-name = { $name ->
    [easy] Easy
    [medium] Medium
    [hard] Hard
    [perfect] Perfect
   *[other] { $title }
    }
page-colour = { $name ->
   *[red] Red
    [yellow] Yellow
    [blue] Blue
    [green] Green
    [orange] Orange
    [black] Black
    [white] White
    }
# This and the next are the $piece and $pieces of other sentences.
page-chips = { $count ->
    [one] chip
   *[other] chips
    }
page-pieces = { $count ->
    [one] piece
   *[other] pieces
    }
page-pieces-left = { $count } { $pieces } left
page-column = column { $number }
page-cell = cell { $number }
page-pop-in-column = a pop in column { $number }
page-play = Play { $move }
page-pop = Pop
page-verdict = { $result ->
    [win] Win
    [lose] Lose
   *[draw] Draw
    }
page-board = The board, top row first. { $rows }
page-board-row = { $cells }.
page-empty-cell = empty
page-face = { $name ->
    [despairing] The robot looks despairing
    [dismayed] The robot looks dismayed
    [sad] The robot looks sad
    [worried] The robot looks worried
    [doubtful] The robot looks doubtful
   *[calm] The robot looks calm
    [hopeful] The robot looks hopeful
    [pleased] The robot looks pleased
    [smug] The robot looks smug
    [delighted] The robot looks delighted
    [overjoyed] The robot looks overjoyed
    [bewildered] The robot looks bewildered
    }

## Chess, and other games on a board of squares

page-squares = The board. Arrow keys move between the squares, and Enter picks one.
page-side = { $name ->
    [white] White
    [black] Black
   *[other] { page-colour }
    }
page-piece-name = { $name ->
    [pawn] Pawn
    [knight] Knight
    [bishop] Bishop
    [rook] Rook
    [queen] Queen
    [king] King
   *[other] { $name }
    }
page-piece-letter = { $name ->
    [knight] N
    [bishop] B
    [rook] R
    [queen] Q
    [king] K
   *[other] { $letter }
    }
page-can-move-here = You can move here.
page-which-piece = Which piece would you like?
page-piece-stuck = That piece cannot move now.
page-pick-a-piece = Pick one of your own pieces first.
page-how-to-shift = Drag a piece, or tap it and then a square.
page-your-turn-marked = { $game ->
    [chess] Check!
   *[other] { page-your-turn }
    }
page-i-played = I played { $move }.
page-reason = { $reason ->
    [checkmate] Checkmate.
    [stalemate] Stalemate.
    [repetition] The position was repeated three times.
    [fifty_moves] Fifty moves without a capture or a pawn move.
    [insufficient_material] Too few pieces are left to mate.
    [one_resigned] The other side resigned.
    [resigned] You resigned.
   *[other] { $reason }.
    }
page-moves = Moves
page-type-move = Type a move
page-make-move = Move
page-resign = Resign
page-resign-question = Resign this game?
page-save = { $game ->
    [chess] Save PGN
   *[other] Save
    }
page-saved = The game is saved as { $file }.
page-start-from = Start from…
page-paste-start = { $game ->
    [chess] Paste a position (FEN) or a game (PGN).
   *[other] Paste a saved game.
    }
page-open-file = Open a file
page-cancel = Cancel
page-bad-start = Give one game, as UTF-8 text of at most { $longest } characters.
page-can-force-win = { $who ->
    [robot] I can force a win.
    [they] They can force a win.
   *[you] You can force a win.
    }
page-seems-even = It looks about even.
page-seems-mistake = That looks like a mistake. I prefer { $better }.

## The speech bubble

page-waking-up = Waking up…
page-getting-ready = Getting ready…
page-not-stopped = The arm has NOT stopped!
page-cut-power = Use its emergency stop, or cut its power.
page-stopping = Stopping…
page-use-hardware-stop = Use the hardware emergency stop!
page-stop-unconfirmed = The arm has not confirmed STOP.
page-stopped = Stopped.
page-reset-me = Reset me when it is safe.
page-too-many = Too many people are watching.
page-waiting-for-place = Waiting for a free place…
page-connection-lost = I've lost the connection.
page-trying-again = Trying again…
page-waiting-for-game = Waiting for the game node.
page-one-moment = One moment…
page-game-silent = The game node is not answering.
page-our-last-game = This was our last game.
page-clearing = Clearing the board…
page-please-clear = Please clear the board.
page-their-turn = Their turn.
page-your-turn = Your turn!
page-thinking = Let me think…
page-my-move = My move.
page-checking = Checking that it landed.
page-waiting-for-referee = Waiting for the referee.
page-how-to-move = { $game ->
    [connect4] Pick a column.
    [popout] Drop a chip, or pop one of yours out of the bottom.
    [tictactoe] Pick a cell.
   *[other] Pick a move.
    }
page-how-to-move-by-key = { $game ->
    [connect4] Pick a column, or press 1 to 7.
    [tictactoe] Pick a cell, or press 1 to 9.
   *[other] { page-how-to-move }
    }
page-arm-phase = { $phase ->
    [stowing] Putting this one back.
    [fetching] Fetching a piece.
    [carrying] Careful, careful…
    [releasing] There!
    [popping] Pop!
    [retracting] Getting out of your way.
   *[other] { "" }
    }
page-remark = { $face ->
    [-5] I can't bear to look.
    [-4] Oh no. Oh no, no, no.
    [-3] This is not going well for me.
    [-2] You are making me nervous.
    [-1] Hmm. What are you up to?
   *[0] { "" }
    [1] I have an idea…
    [2] I like how this is going.
    [3] I know something that you don't.
    [4] Try to stop me now!
    [5] I can see the finish line!
    }
page-result = { $result ->
    [robot] I win!
    [opponent] You win!
    [they] They win!
    [draw] It's a draw!
   *[other] Game over.
    }
page-result-remark = { $result ->
    [robot] That was a good game.
    [opponent] I want a rematch!
    [draw] We are evenly matched.
   *[other] { "" }
    }
page-out-of-turns = PopOut ends after 42 turns each.
page-hint-coming = Let me see…
page-hint-guess = Psst: I would try { $move }, though I can't prove it.
page-hint-proven = { $sign ->
    [1] Psst: you can force a win with { $move }.
   *[0] Psst: { $move } holds the draw.
    [-1] Psst: I can win anyway, but { $move } is your best try.
    }

## What a press has done

page-armed = The arm is armed.
page-carrying-on = Carrying on.
page-resent = The move was sent again.
page-thanks-for-empty = Thank you. I will remember how it looks.
page-keeping = I am keeping the last few seconds in the recording.
page-thanks-for-pieces = Thank you for the { $pieces }!
page-watch = { $fault }. Watch what I do!
page-missed-stop = The robot is back, and missed your STOP.
page-still-stopped = The arm is still stopped. Press Reset and arm when it is safe.

## Why a press has done nothing

page-not-connected = I am not connected.
page-moves-from-referee = The moves of this game come from the referee.
page-use-real-board = Make your move on the real board.
page-screen-watches = This screen is for watching only.
page-game-is-over = That game is over. Shall we play another?
page-not-yet = Not yet: it isn't your turn.
page-hand-moving = One moment: the hand is still moving.
page-no-room = There is no room there.
page-not-your-chip = You can only pop a chip of your own.
page-not-sent = That did not reach the robot.
page-stop-not-sent = That did not reach the robot. Use its hardware emergency stop.
page-stop-unanswered = The arm did not answer. If it is moving, use its hardware emergency stop.
page-just-pressed = That button has just been pressed.
page-too-late-for-empty = The board can be called empty only before a game's first move.
page-illegal-move = That move cannot be played here.
page-already-moved = A move has already been made for this turn.
page-hint-on-its-way = A hint is already on its way.
page-not-your-turn = It is not your turn.
page-moved-on = The game has moved on. Have another look at the board.
page-no-answer = The { $node } node did not answer. Please try again.
page-refused = { $service } was refused.
page-full = { $viewers } viewers are watching already.
page-controls-need-token = The controls need the token in the address that c4 printed.
page-pictures-need-token = Pictures need the token in the address that c4 printed.
page-no-such-control = There is no such control. There are: { $controls }.
page-wrong-type = A control takes application/json.
page-not-json = That is not JSON.
page-not-an-object = A control takes a JSON object.
page-bad-count = count must be a whole number of chips up to 255, or 0 for a full dispenser.
page-bad-name = { $key } must be printable text of at most { $longest } characters.

## The booth

page-welcome = Can you beat me?
page-choose-level = Choose a level to start.
page-to-visitor = Visitor's view
page-to-operator = Operator's view
page-tally = Today's games
page-tally-visitors = Visitors won
page-tally-robot = I won
page-tally-draws = Draws
page-fetch-help = Please ask the person who looks after me.
page-please-empty = Please empty the board.
page-try-again = That did not work. Please try again in a moment.
# In place of a problem that only the operator can put right.
page-for-visitor = { $problem ->
    [board_unreadable] I cannot see the board.
    [camera_frozen] I cannot see the board.
    [camera_missing] I cannot see the board.
    [vision_silent] I cannot see the board.
    [camera_dark] It is too dark for me to see.
    [disarmed] I am not allowed to move yet.
    [dispenser_empty] I have run out of pieces.
    [dispenser_low] I am running out of pieces.
    [need_help] I need help with my move.
    [starting] { "" }
   *[other] I cannot go on by myself.
    }

## The review. $who is robot, you, or they for the other machine of a refereed game.

page-review = Review of the game
page-how-it-went = How it went
page-earlier = Earlier move
page-later = Later move
page-move = Move
page-plot-you-win = You win
page-plot-they-win = They win
page-plot-i-win = I win
page-the-start = The start.
page-played = { $who ->
    [robot] Move { $number }: I played { $move }.
    [they] Move { $number }: They played { $move }.
   *[you] Move { $number }: You played { $move }.
    }
page-slipped = { $who ->
    [they] { $slip ->
       *[win] Move { $number }: They played { $move } and let the win slip.
        [draw] Move { $number }: They played { $move } and let the draw slip.
        [block] Move { $number }: They played { $move } and missed a block.
        }
   *[you] { $slip ->
       *[win] Move { $number }: You played { $move } and let the win slip.
        [draw] Move { $number }: You played { $move } and let the draw slip.
        [block] Move { $number }: You played { $move } and missed a block.
        }
    } Better was { $better }.
page-slip = { $slip ->
   *[win] Move { $number } let the win slip
    [draw] Move { $number } let the draw slip
    [block] Move { $number } missed a block
    [mistake] Move { $number } looks like a mistake
    }
page-that-was-the-game = That was the game.
page-working-it-out = Working it out…
page-best-play-draws = With best play it's a draw.
page-wins-in = { $who ->
    [robot] With best play I win in { $moves }.
    [they] With best play they win in { $moves }.
   *[you] With best play you win in { $moves }.
    }
page-wins-at-most = { $who ->
    [robot] With best play I win in { $moves } at most.
    [they] With best play they win in { $moves } at most.
   *[you] With best play you win in { $moves } at most.
    }
page-seems-ahead = { $who ->
    [robot] My guess is that I am ahead, but I can't prove it.
    [they] My guess is that they are ahead, but I can't prove it.
   *[you] My guess is that you are ahead, but I can't prove it.
    }
page-lead-unproven = I can't prove who is ahead.
page-looking-for-slips = Looking for the turning point…
page-lost-from-the-start = The game was lost from the start: after my first move I could force a win.
page-no-slip = { $who ->
    [they] They let no win or draw slip.
   *[you] You let no win or draw slip.
    }
page-no-slip-found = { $who ->
    [they] I found no win or draw that they let slip.
   *[you] I found no win or draw that you let slip.
    }

## The browser's own camera

page-which-camera = Which camera
page-camera = Camera { $number }
page-use-camera = Use this camera
page-stop-camera = Stop the camera
page-need-camera = I need a camera. Please point this one at the board.
page-allow-camera = Waiting for the camera. If the browser asks, please allow it.
page-waiting-for-pictures = Waiting for pictures from the page that is the camera.
page-camera-insecure = A browser lets a page use the camera only if its address has localhost or https. Open this page as http://localhost:{ $port }/ on the robot's machine, or through an ssh tunnel.
page-camera-failed = { $error ->
    [NotAllowedError] I was not allowed to use the camera. Allow it in the browser's settings for this page, and try again.
    [NotFoundError] This device has no camera. Plug one in, and try again.
    [OverconstrainedError] That camera is no longer there. Try again to use another one.
    [NotReadableError] The camera would not start. Close any other program that is using it, and try again.
   *[other] The camera would not start: { $text }
    }
page-camera-stopped = The camera has stopped. Plug it in again, and try again.
page-camera-too-large = The camera's pictures are too large for the robot.
page-camera-not-jpeg = The camera's pictures must be JPEG files.
page-camera-taken = Another page is already the camera. Stop the camera there first.
page-camera-not-wanted = To use this page's camera, start c4 play with --camera page.
page-camera-needs-token = The camera needs the token in the address that c4 printed.

## The Inside view

page-inside-the-robot = Inside the robot
page-inside-needs-token = The Inside view needs the token in the address that c4 printed.
page-connecting = Connecting…
page-robots-move = The robot's move
page-nodes = Nodes
page-topics = Topics
page-stage = { $stage ->
    [thinking] The brain has not chosen a move yet.
    [aiming] No { $piece } has left the gripper.
    [releasing] A { $piece } may have left the gripper.
    [confirming] The arm has finished, and the camera looks for the { $piece }.
    [retrying] A { $piece } missed, and the arm brings another.
    [landed] The move is made. The arm gets clear of the board.
    [reported] The referee node is told the move.
    [none] The robot is not making a move.
    [unheard] Nothing has been heard on game/state.
   *[other] { $stage }
    }
page-no-diagnostics = No diagnostics.
page-left-out = { $count ->
    [0] { "" }
   *[other] { $count } more are not shown.
    }
page-topic-from = { $type }, from { $publishers }
page-topic-no-message = No message yet.
page-topic-no-publisher = Nobody publishes it.
page-topic-last-message = Nobody publishes it now. This was its last message:
page-topic-mixed-types = Its publishers disagree about its type.
page-topic-secret = This topic is not shown, because it can hold the page's token.
page-topic-commands = This topic is not shown, because the arm would mistake a subscriber for its controller.
page-topic-too-large = The message has { $bytes } bytes, which is too many to show.
page-topic-unreadable = The message cannot be read. Was its publisher built with another version of the type?
page-topic-type-missing = Its type is not installed where the page's node runs. Source its workspace before you start.
page-topic-failed = It cannot be listened to: { $error }

## A problem from a node that has no catalogue. Its text is English, so other languages put its code's sentence first.

page-own-text = { $problem ->
   *[other] { $text }
    }

## Moves that a camera follows, and two players

page-i-play = I play { $move }.
page-new-piece = New piece: { $piece }.
page-which-move = Which move was it?
page-not-that-move = Not { $move }?
page-another-move = Another move
page-which-instead = Which move was made in place of { $move }?
page-set-corners = Set corners
page-drag-corners = Drag the four rings on to the outer corners of the squares, inside the board's frame.
page-corner = Corner { $number }
page-use-corners = Use these
page-find-corners = Find them for me
page-bad-corners = corners must be a list of numbers from 0 to 1.
page-both-sides = Both sides (two players)
page-player = Player { $number }
page-side-to-move = { $side } to move.
page-last-move = The last move was { $move }.
page-side-wins = { $side } wins!
page-side-played = Move { $number }: { $side } played { $move }.
page-side-can-win = { $side } can force a win.
page-side-ahead = My guess is that { $side } is ahead.
