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
    "saved": tr_later("Your progress is kept in this browser only."),
    "underWay": tr_later("Under way"),
    "noLevel": tr_later("There is no level {n} to play here."),
    "madeWith": tr_later("Made with Puzzle Studio."),
    "level": tr_later("Level {n}"),
    "back": tr_later("All levels"),
    "previous": tr_later("Previous level"),
    "next": tr_later("Next level"),
    "undo": tr_later("Undo"),
    "redo": tr_later("Redo"),
    "restart": tr_later("Restart"),
    "restarted": tr_later("Undo brings your game back."),
    "help": tr_later("How to play"),
    "tryAgain": tr_later("Try again"),
    "zoomIn": tr_later("Zoom in"),
    "zoomOut": tr_later("Zoom out"),
    "par": tr_later("Par {n}"),
    "bestKnown": tr_later("Best known {n}"),
    "within": tr_later("at most {n}"),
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
    "withSolution": tr_later("with the solution"),
    "solutionCosts": tr_later("Once you watch the solution, a win earns one star for a day."),
    "copiedWon": tr_later("Flooded! More stars take a game without the solution."),
    "floodHelp": tr_later("Choose colors to spread from the ring, until the board is one color."),
    "floodRules": tr_later("The area at the ring takes the color that you play, and so grows."),
    "free-floodHelp": tr_later("Choose a color, and then an area to flood with it."),
    "free-floodRules": tr_later(
        "Make the board one color. Each move gives any one area a new color."
    ),
    "free-floodKeys": tr_later(
        "A color's key chooses it. Arrows move, Space floods, and U undoes."
    ),
    "target": tr_later("End in"),
    "floodKeys": tr_later("A color's key plays it. U undoes, and F2 restarts."),
    "floodLost": tr_later("Out of moves. Undo, or restart."),
    "tooTight": tr_later("This board cannot be flooded within its move limit."),
    "playOn": tr_later("Play on"),
    "floodWon": tr_later("Flooded!"),
    "inPar": tr_later("Flooded in par! No shorter solution exists."),
    "overPar": (tr_later("Flooded, {n} move over par."), tr_later("Flooded, {n} moves over par.")),
    # Minesweeper
    "mines": (tr_later("{n} mine"), tr_later("{n} mines")),
    "minesLeft": tr_later("Mines left: {n}"),
    "flagMode": tr_later("Flag mode"),
    "covered": tr_later("covered"),
    "flag": tr_later("flag"),
    "wrong": tr_later("wrong flag"),
    "mine": tr_later("mine"),
    "safe": tr_later("safe"),
    "start": tr_later("start"),
    "startHelp": tr_later("Open every cell that is not a mine. Begin at the green cross."),
    "minesRules": tr_later(
        "Open every cell that is not a mine. A number counts the mines that touch it. Once it has "
        "all its flags, tap or click it to open the rest."
    ),
    "minesMouse": tr_later("Click to open, right-click to flag."),
    "minesMouseFlags": tr_later("Flag mode: click to flag."),
    "minesTouch": tr_later("Tap to open, hold to flag."),
    "minesTouchFlags": tr_later("Flag mode: tap to flag, hold to open."),
    "minesKeys": tr_later("Arrows move, Space is a click, F flags, and U undoes."),
    "minesStars": tr_later("Each hint, and each mine that you hit, costs a star."),
    "minesStarsAlone": tr_later("Each mine that you hit costs a star."),
    "minesLost": tr_later("That was a mine. Undo and go on, or try again for three stars."),
    "cleanWon": tr_later("Solved with no mistake and no help!"),
    "helpedWon": tr_later("Solved! Three stars take no mistake and no help."),
    "broken": tr_later("A red number does not fit the marks around it."),
    "tooManyFlags": tr_later("There are more flags than mines."),
    "pencil": tr_later("Pencil puzzle"),
    "pencilRules": tr_later(
        "Flag every mine from the numbers alone. A number counts the mines that touch it."
    ),
    "pencilMouse": tr_later("Right-click to flag, click to mark a cell safe."),
    "pencilMouseFlags": tr_later("Flag mode: click to flag."),
    "pencilTouch": tr_later("Hold to flag, tap to mark a cell safe."),
    "pencilTouchFlags": tr_later("Flag mode: tap to flag, hold to mark a cell safe."),
    "pencilStars": tr_later("Each hint costs a star."),
    "pencilStarsAlone": tr_later("Solving it earns three stars."),
    "tooFewFlags": tr_later("Every cell is marked, but there are more mines than flags."),
    "hint": tr_later("Hint"),
    "hintSafe": tr_later("The cell with the check mark is safe."),
    "hintUnflag": tr_later("The flag in the green ring is wrong."),
    "hintMine": tr_later("The cell in the red ring is a mine."),
    "byStart": tr_later("It is the start."),
    "byNumber": tr_later("The marked number proves it."),
    "byNumbers": tr_later("The marked numbers together prove it."),
    "byTotal": tr_later("Counting the mines that are left proves it."),
    "byPeeking": tr_later("No proof is known here, so this hint has peeked."),
    "noHint": tr_later("No hint is known for this position."),
}


def words() -> dict[str, str | list[str]]:
    return {
        key: tr(word) if isinstance(word, str) else [tr(form) for form in word]
        for key, word in _WORDS.items()
    }
