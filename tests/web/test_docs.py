"""The manual names every command, option and public route."""

import re

import click
from flask import Flask

from benchmarks.serving import ROOT
from tests.support.routes import routes_of
from web.cli.root import farklecam


def page(name: str) -> str:
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_each_command_has_a_section_with_all_its_options() -> None:
    sections = {part.split()[0]: part for part in page("commands.md").split("\n## farklecam ")[1:]}
    assert sections.keys() == farklecam.commands.keys()
    for name, command in farklecam.commands.items():
        options = {flag for option in command.params if isinstance(option, click.Option) for flag in option.opts}
        assert options <= set(re.findall(r"--?[a-z][a-z-]*", sections[name])), name


def test_the_public_routes_are_exactly_those_documented(app: Flask) -> None:
    public = {f"{route.method} {route.path('ID')}" for route in routes_of(app) if route.pattern.startswith("/api/")}
    assert public == set(re.findall(r"`((?:GET|POST) /api/[^`?]+)`", page("routes.md")))
