"""The manual's recipe for Django, in a real project."""

import re
import subprocess
import sys

import pytest

from support import ROOT

pytestmark = pytest.mark.slow

SECTION = (ROOT / "docs/recipes.md").read_text("utf-8").partition("## Django")[2]
MODELS, *SETTINGS = re.findall(r"```py\n(.*?)```", SECTION.partition("\n## ")[0], re.DOTALL)

URLS = """
from django.http import JsonResponse
from django.urls import path
import war_engine as war
from war_engine.live import MoveError
from cards.models import Table

def flip(request, pk, seat, battle):
    table = Table.objects.get(pk=pk)
    try:
        table.flip(seat, battle)
    except (MoveError, war.GameOverError):
        return JsonResponse({}, status=409)
    return JsonResponse(war.to_json(table.game.snapshot))

urlpatterns = [path("<int:pk>/<int:seat>/<int:battle>", flip)]
"""

PLAY = """
from concurrent.futures import ThreadPoolExecutor
from django.forms import modelform_factory
from django.test import Client
import war_engine as war
from cards.models import Table

table = Table.objects.create()
state = table.game.state
assert state.seed != Table.objects.create().game.state.seed
assert not modelform_factory(Table, fields="__all__")().fields

def tap(seat, battle):
    return Client(headers={"host": "localhost"}).post(f"/{table.pk}/{seat}/{battle}").status_code

with ThreadPoolExecutor(60) as phones:
    for battle, (state, _) in zip(range(1, 16), war.play(state)):
        seats = [0, 1] * (30 if battle == 1 else 2)
        statuses = sorted(phones.map(tap, seats, [battle] * len(seats)))
        assert statuses == [200, 200] + [409] * (len(seats) - 2), statuses
        table.refresh_from_db()
        assert table.game.state == state
print(table.game.battle - battle)
"""

SEEDS = """
from concurrent.futures import ThreadPoolExecutor
from cards.models import Table

copies = [table for _ in range(4) for table in Table.objects.all()]
with ThreadPoolExecutor(12) as phones:
    seen = set(phones.map(lambda table: (table.pk, table.game.state.seed), copies))
assert seen == {(table.pk, table.game.state.seed) for table in Table.objects.all()}
print(len(seen), len({seed for _, seed in seen}))
"""


class Project:
    def __init__(self, folder, atomic=False):
        self.folder = folder
        self.run("-m", "django", "startproject", "mine", ".")
        self.run("manage.py", "startapp", "cards")
        with (folder / "mine/settings.py").open("a") as settings:
            print("INSTALLED_APPS = ['cards']; MIDDLEWARE = []", file=settings)
            if atomic:
                print(
                    "DATABASES['default']['ATOMIC_REQUESTS'] = True",
                    *SETTINGS,
                    sep="\n",
                    file=settings,
                )
        (folder / "mine/urls.py").write_text(URLS)

    def run(self, *words):
        command = [sys.executable, *words]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-2000:]
        return done.stdout

    def migrate(self, models):
        (self.folder / "cards/models.py").write_text(models)
        self.run("manage.py", "makemigrations", "cards", "--noinput")
        self.run("manage.py", "migrate")

    def shell(self, code):
        return self.run("manage.py", "shell", "--verbosity=0", "-c", code)


@pytest.mark.parametrize("atomic", [False, True])
def test_no_flip_is_lost_of_players_who_tap_at_once(tmp_path, atomic):
    project = Project(tmp_path, atomic)
    project.migrate(MODELS)
    assert project.shell(PLAY) == "1\n"


def test_each_row_from_before_the_recipe_gets_one_deal_of_its_own(tmp_path):
    project = Project(tmp_path)
    project.migrate("from django.db import models\nclass Table(models.Model): pass")
    project.shell("from cards.models import Table; [Table.objects.create() for _ in range(3)]")
    project.migrate(MODELS)
    assert project.shell(SEEDS) == "3 3\n"
