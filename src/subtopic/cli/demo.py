"""`subtopic demo`."""

from subtopic.cli.command import command
from subtopic.cli.output import screen_for
from subtopic.cli.train import contents

_NEXT = """\
Now try your own:
    subtopic segment essay.txt
    subtopic train essays/ --output essays.subtopic
    subtopic segment essay.txt --model essays.subtopic"""


@command()
def demo() -> None:
    """Train and segment on bundled English and Chinese samples."""
    from subtopic import samples
    from subtopic.segmenter import Segmenter
    from subtopic.training import train
    from subtopic.writers.terminal import DIM
    from subtopic.writers.text import to_text

    screen = screen_for(None)
    for lang, language in samples.LANGUAGES.items():
        model = train(samples.corpus(lang))
        print(screen.paint(f"Trained on {language} essays: {contents(model)}.", DIM))
        print(screen.paint("The text below is new to the model, and has no paragraphs.", DIM))
        print()
        print(to_text(Segmenter(model).segment(samples.text(lang)), screen), end="", flush=True)
    print(_NEXT)
