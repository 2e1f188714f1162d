"""MkDocs' hooks for the manual: the page of commands, and links to files outside docs/."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from hyperray.cli.main import app

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
UPWARD_LINK = re.compile(r"(?<=\]\()\.\./[^)#]+")


def outside_file(page: File, link: str) -> Path | None:
    """The repository's file that `link` names, unless it is one of the manual's."""
    path = (DOCS / page.src_uri).parent.joinpath(link).resolve()
    is_outside = path.is_relative_to(ROOT) and not path.is_relative_to(DOCS)
    return path.relative_to(ROOT) if is_outside and path.is_file() else None


def on_files(files: Files, config: MkDocsConfig) -> None:
    """Copies each linked example or asset into the site, as text that a browser shows."""
    linked = {
        outside_file(page, link)
        for page in files.documentation_pages()
        for link in UPWARD_LINK.findall(page.content_string)
    }
    for path in filter(None, linked):
        files.append(File.generated(config, f"{path.as_posix()}.txt", abs_src_path=ROOT / path))


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    def to_copy(link: re.Match[str]) -> str:
        is_copied = outside_file(page.file, link[0])
        return f"{link[0].removeprefix('../')}.txt" if is_copied else link[0]

    if "<!-- commands -->" in markdown:
        markdown += "\n".join(command_lines(typer.main.get_command(app), "hyperray"))
    return UPWARD_LINK.sub(to_copy, markdown)


def command_lines(command: Any, name: str) -> Iterator[str]:
    if hasattr(command, "commands"):
        for word, each in command.commands.items():
            if not each.hidden:
                yield from command_lines(each, f"{name} {word}")
        return
    yield f"\n## `{name}`\n\n{command.help}\n\n| Argument | Meaning | Default |\n|---|---|---|"
    for item in command.params:
        if not item.hidden:
            is_option = item.param_type_name == "option"
            flags = [*item.opts, *item.secondary_opts] if is_option else [item.name.upper()]
            value = f" {item.metavar}" if is_option and item.metavar else ""
            spelled = ", ".join(f"`{flag}{value}`" for flag in flags)
            yield f"| {spelled} | {cell(item.help or '')} | {cell(default_of(item))} |"


def default_of(item: Any) -> str:
    if isinstance(item.show_default, str):
        return item.show_default
    is_shown = item.show_default and item.default is not None and item.default is not False
    return "required" if item.required else str(item.default) if is_shown else ""


def cell(text: str) -> str:
    return re.sub(r"[|*]", r"\\\g<0>", html.escape(" ".join(text.split()), quote=False))
