"""The page's own words, in the studio's language."""

from studio.base.text import tr, tr_later

# A pair is a singular and a plural.
_WORDS: dict[str, str | tuple[str, str]] = {
    "by": tr_later("by {author}"),
    "play": tr_later("Play"),
    "continue": tr_later("Continue"),
    "solved": tr_later("{n} of {total} solved"),
    "stars": tr_later("{n} of 3 stars"),
    "unsaved": tr_later("This browser does not let the page keep your progress."),
    "madeWith": tr_later("Made with Puzzle Studio."),
    "level": tr_later("Level {n}"),
    "back": tr_later("All levels"),
    "previous": tr_later("Previous level"),
    "next": tr_later("Next level"),
    "undo": tr_later("Undo"),
    "redo": tr_later("Redo"),
    "restart": tr_later("Restart"),
    "face": tr_later("Restart"),
    "tryAgain": tr_later("Try again"),
    "zoomIn": tr_later("Zoom in"),
    "zoomOut": tr_later("Zoom out"),
    "par": tr_later("Par {n}"),
    "bestKnown": tr_later("Best known {n}"),
    "within": tr_later("at most {count}"),
    "yourBest": tr_later("Your best"),
    # Flood-it
    "moves": (tr_later("{n} move"), tr_later("{n} moves")),
    "limit": tr_later("Limit {n}"),
    "color": tr_later("color {symbol}"),
    "symbols": tr_later("Symbols"),
    "solution": tr_later("Solution"),
    "step": tr_later("Move {step} of {total}"),
    "stepBack": tr_later("Previous move"),
    "stepOn": tr_later("Next move"),
    "run": tr_later("Play or pause"),
    "backToGame": tr_later("Back to my game"),
    "replayPar": tr_later("No shorter solution exists. Dots mark the next move."),
    "replayBest": tr_later("A shorter solution may exist. Dots mark the next move."),
    "floodHelp": tr_later("Choose colors to spread from the ring, until the board is one color."),
    "floodKeys": tr_later(
        "A color's key plays it. U undoes, F2 restarts, and Esc shows all levels."
    ),
    "floodLost": tr_later("Out of moves. Undo, or restart."),
    "tooTight": tr_later("This board cannot be flooded within its move limit."),
    "playOn": tr_later("Play on"),
    "floodWon": tr_later("Flooded!"),
    "inPar": tr_later("Flooded in par! No shorter solution exists."),
    "overPar": (tr_later("Flooded, {n} move over par."), tr_later("Flooded, {n} moves over par.")),
    # Minesweeper
    "clicks": (tr_later("{n} click"), tr_later("{n} clicks")),
    "mines": (tr_later("{n} mine"), tr_later("{n} mines")),
    "minesLeft": tr_later("Mines left: {n}"),
    "seconds": tr_later("Seconds: {n}"),
    "flagMode": tr_later("Flag mode"),
    "covered": tr_later("covered"),
    "flag": tr_later("flag"),
    "wrong": tr_later("wrong flag"),
    "mine": tr_later("mine"),
    "safe": tr_later("safe"),
    "start": tr_later("start"),
    "startHelp": tr_later("Open every cell that is not a mine. Begin at the green cross."),
    "minesHelp": tr_later(
        "Click to open, right-click to flag. Click a number with all its flags to open around it."
    ),
    "minesTouch": tr_later(
        "Tap to open, hold to flag. Tap a number with all its flags to open around it."
    ),
    "minesKeys": tr_later(
        "Arrows move, Space is a click, and F flags. U undoes, F2 restarts, "
        "and Esc shows all levels."
    ),
    "minesLost": tr_later("That was a mine. Try again, or undo and go on for one star."),
    "minesWon": tr_later("Cleared!"),
    "minesGoal": tr_later("Cleared! Three stars take at most {n} clicks."),
    "undoneWon": tr_later("Cleared! More stars take a game without undo."),
    "pencil": tr_later("Pencil puzzle"),
    "pencilHelp": tr_later(
        "Flag every mine from the numbers alone. Right-click to flag, click to mark a cell safe."
    ),
    "pencilTouch": tr_later(
        "Flag every mine from the numbers alone. Hold to flag, tap to mark a cell safe."
    ),
    "pencilWrong": tr_later("Every cell is marked, but not every mark is right."),
    "pencilWon": tr_later("Solved! Every mine is found."),
}


def words() -> dict[str, str | list[str]]:
    return {
        key: tr(word) if isinstance(word, str) else [tr(form) for form in word]
        for key, word in _WORDS.items()
    }
