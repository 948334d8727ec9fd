"""How a subcommand is declared: its arguments, its flags, and the headings of its help."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Protocol

import click

from subtopic.cli.asking import resumable


class Flag(click.Option):
    """An option that the help lists under a heading. With no `metavar`, it takes no value."""

    def __init__(self, names: str, metavar: str, help: str, heading: str = "Options", **more: Any):
        more |= {"metavar": metavar, "show_default": True} if metavar else {"is_flag": True}
        super().__init__(names.split(), help=help, **more)
        self.heading = heading


class FlagGroup(Protocol):
    """Flags that a command gets as one value."""

    FLAGS: ClassVar[Sequence[Flag]]


class _Command(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for flag in self.get_params(ctx):
            if isinstance(flag, click.Option) and (row := flag.get_help_record(ctx)):
                sections.setdefault(getattr(flag, "heading", "Options"), []).append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows)


def command(
    *parameters: click.Parameter, keeps_replies: bool = True, **groups: type[FlagGroup]
) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command of a function, which takes each parameter and each group by its name."""

    def declare(function: Callable[..., None]) -> click.Command:
        def run(**values: Any) -> None:
            for name, group in groups.items():
                values[name] = group(**{str(f.name): values.pop(str(f.name)) for f in group.FLAGS})
            function(**values)

        return _Command(
            function.__name__,
            callback=resumable(run) if keeps_replies else run,
            params=[*parameters, *(flag for group in groups.values() for flag in group.FLAGS)],
            help=function.__doc__,
            short_help=(function.__doc__ or "").partition("\n")[0],  # else Click cuts it short
        )

    return declare
