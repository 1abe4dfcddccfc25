import pytest

from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.personas import narrator, persona_of, persona_problems, ready_personas

PIRATE = '[Pirate]\ntitle = "Space pirate"\ndescription = "Wants your boots."\nsuits = ["corsair"]\nanyone = false\n'


def test_ready_personas_differ_and_set_a_clean_example():
    personas = [*ready_personas().values(), narrator()]
    assert len(personas) > 12
    assert len({(persona.gender, persona.pitch, persona.rate) for persona in personas}) == len(personas)
    assert all(
        len(persona.examples) > 1 and all(map(ContentFilter("family").allows, persona.examples)) for persona in personas
    )


@pytest.mark.parametrize("chosen", ["sergeant", " SERGEANT ", "Drill sergeant", "a drill sergeant."])
def test_a_ready_persona_goes_by_its_tag_or_title(chosen):
    assert persona_of(chosen, name="Turret") == ready_personas()["sergeant"]


@pytest.mark.parametrize(
    ("name", "persona"),
    [("Turret 2", "robot"), ("Guard Dogs", "hound"), ("Dr. Voss", "scientist"), ("Robot Sergeant", "robot")],
)
def test_a_name_suggests_a_persona(name, persona):
    assert persona_of("", name=name).id == persona


def test_other_enemies_get_a_spread_of_people_and_keep_them():
    drawn = [persona_of("", name=f"Guard {number}", key=f"guard-{number}").id for number in range(200)]
    assert set(drawn) == set(ready_personas()) - {"robot", "hound"}
    assert drawn[:4] == ["influencer", "bro", "villain", "veteran"]  # the same in every process


def test_the_gms_words_are_kept_and_borrow_lines_only_from_a_likeness():
    words = "A nervous coward who collects spoons"
    assert (persona_of(words, name="Bob").description, persona_of(words, name="Bob").id) == (words, "intern")
    unlike = persona_of("Speaks only in riddles", name="Turret")
    assert (unlike.id, unlike.examples, unlike.pitch) == ("", (), ready_personas()["robot"].pitch)


@pytest.mark.parametrize(
    ("chosen", "name", "gender"),
    [("aristocrat", "Sir Aldous", "male"), ("villain", "Madame Zero", "female"), ("She is a bouncer", "Kit", "female")],
)
def test_a_title_or_pronoun_sets_the_voice(chosen, name, gender):
    assert persona_of(chosen, name=name).gender == gender


def test_the_gm_adds_personas_and_a_mistake_costs_only_its_own(tmp_path):
    bad = '[squeaky]\ntitle = "Squeaky"\ndescription = "High."\npitch = 9\n'
    (tmp_path / "personas.toml").write_text(PIRATE + bad, encoding="utf-8-sig", newline="\r\n")
    [problem] = persona_problems(tmp_path)
    assert all(part in problem for part in ("personas.toml", "[squeaky]", "pitch"))
    assert set(ready_personas(tmp_path)) == {*ready_personas(), "pirate"}
    assert persona_of("", name="Corsair 3", own=tmp_path).title == "Space pirate"


def test_a_broken_file_is_reported_by_line_and_read_again_once_mended(tmp_path):
    (tmp_path / "personas.toml").write_text("[pirate]\ntitle = Space pirate\n", encoding="utf-8")
    assert "line 2" in persona_problems(tmp_path)[0]
    assert ready_personas(tmp_path) == ready_personas()
    (tmp_path / "personas.toml").write_text(PIRATE, encoding="utf-8")
    assert persona_problems(tmp_path) == []
    assert "pirate" in ready_personas(tmp_path)


def test_an_enemy_has_a_persona_even_if_the_gm_reserves_them_all(tmp_path):
    reserved = [f'[{key}]\ntitle = "T"\ndescription = "D"\nanyone = false\n' for key in ready_personas()]
    (tmp_path / "personas.toml").write_text("".join(reserved), encoding="utf-8")
    assert persona_of("", name="Guard", own=tmp_path).id in ready_personas()
