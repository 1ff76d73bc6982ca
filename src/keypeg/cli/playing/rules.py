"""`keypeg rules`."""

import click

from keypeg.cli.front_end import texts_option
from keypeg.cli.options import always_plain_option
from keypeg.play.texts import MAIN_TOPICS, TOPICS, Texts
from keypeg.ui.line.console import conversation

_TOPIC_LIST = "\n".join(f"  {name:<12} {topic.description}" for name, topic in TOPICS.items())


@click.command("rules", epilog=f"\b\nTopics:\n{_TOPIC_LIST}")
@click.argument("topic", required=False, shell_complete=lambda *typed: _topics_like(typed[-1]))
@texts_option
@always_plain_option
def command(topic: str | None, texts: str | None) -> None:
    """Show the help screens: the first three topics, or one TOPIC.

    \b
    Examples:
      keypeg rules
      keypeg rules zx
    """
    library = Texts(texts)
    pages = [page for name in ([topic] if topic else MAIN_TOPICS) for page in library.topic(name)]
    with conversation() as console:
        # Nothing follows the last page, so there is nothing to wait for.
        console.page_through([*pages[:-1], *(page._replace(waits=False) for page in pages[-1:])])
        if not topic:
            console.show("", "For one topic, run keypeg rules TOPIC:", _TOPIC_LIST)


def _topics_like(start: str) -> list[str]:
    return [name for name in TOPICS if name.startswith(start)]
