"""A three-scene mission from a game's tables: a fight for a lead, a witness, and a showdown."""

from random import Random

from msgspec import json

from earpiece.rules.state import Json
from earpiece.whispers.book import Place, book_of
from earpiece.whispers.dealer import Dealer, filled
from earpiece.whispers.making import Maker

TEAM = 4


def surprise(game: str, seed: int | None = None) -> Json:
    book, dealer = book_of(game), Dealer(Random(seed))
    maker, plot = Maker(book, dealer), dealer.deal(book.plots)
    places: list[Place] = []
    for _ in book.acts:  # each on a map of its own
        maps = [place.scene["backdrop"] for place in places]
        places.append(dealer.deal([place for place in book.places if place.scene["backdrop"] not in maps]))
    first = maker.staged(places[0], fight=True)
    second = maker.staged(places[1], fight=False)
    witness = second["people"][0]
    witness["hides"] = [plot.secret, *witness["hides"]]
    first |= {"objective": "Pick up the trail.", "intel": [plot.lead]}
    second |= {
        "objective": "Find someone who knows, and make them talk.",
        "notes": f"{second['notes']}\n{witness['name']} knows the way on, and will trade it for what they want.",
        "intel": [f"{witness['name']} changes the subject when it comes to {plot.secret['about'].partition(',')[0]}."],
        "afterwards": "Everything points to {third}.",
    }
    third = places[2].scene | {
        "read_aloud": f"{places[2].scene['read_aloud']}\n\n{plot.showdown}",
        "notes": f"Reward whoever finds {plot.boss['name']}'s weak point: {plot.boss['weakness']}.",
        "objective": plot.milestone,
        "enemies": [plot.boss | book.ranks["boss"]],
        "intel": [plot.proof],
        "milestone": plot.milestone,
    }
    scenes = [first, second, third]
    for scene, act, place in zip(scenes, book.acts, places, strict=True):
        scene |= act.scene
        for rank in act.ranks:
            sheet = maker.crowd(place) if rank == "crowd" else maker.enemy(rank=rank)[1]
            scene.setdefault("enemies", []).append(sheet)
        if act.ambush:
            scene["entrance"], hiding = maker.enemy(rank=act.ambush)
            scene["enemies"].append(hiding | {"hidden": True})
    spies = [dealer.deal(book.spies) for _ in range(TEAM)]
    mission = {"title": "", "game": game, **plot.mission, "spies": spies, "scenes": scenes}
    mission["epilogue"] = mission.pop("epilogue")  # last, for whoever reads the file
    slots: dict[str, str] = {}
    for nth, place in zip(("first", "second", "third"), places, strict=True):
        slots |= {nth: place.name, f"at_{nth}": f"{place.at} {place.name}"}
    whole: Json = json.decode(filled(json.encode(mission).decode(), slots))
    return whole
