"""Fetching a model from its hub, inside a worker. Only a worker can import this."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import httpx2
from huggingface_hub import HfFileMetadata, constants, get_hf_file_metadata, get_session, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError, RepositoryNotFoundError
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from earpiece.voice.status import Report, Status
from earpiece.voice.workers.messages import NotLoaded, cause_of

_PATIENCE = max(30, constants.HF_HUB_DOWNLOAD_TIMEOUT)  # seconds of silence from the hub
_FRUITLESS_TRIES = 3


def fetch(repository: str, paths: Sequence[str], folder: Path, report: Report, optional: Sequence[str] = ()) -> None:
    """Whichever of these files `folder` lacks. With all of them there, nothing goes to the network."""
    files = {path: folder / PurePosixPath(path).name for path in (*optional, *paths)}
    if all(files[path].is_file() for path in paths):
        return
    report(Status("downloading", "Downloading the speech model."))
    try:
        found = {}
        for path in (path for path, file in files.items() if not file.is_file()):
            if about := _about(hf_hub_url(repository, path)):
                found[path] = about
            elif path in paths:
                raise NotLoaded(f"{repository} has no {path}. Choose another, or put that file in {folder}.")
        folder.mkdir(parents=True, exist_ok=True)
        done, total = 0, sum(about.size or 0 for about in found.values())
        for path, about in found.items():
            for arrived in _arriving(hf_hub_url(repository, path), about, files[path]):
                message = f"Downloading the speech model: {(done + arrived) / 1e6:.0f} of {total / 1e6:.0f} MB."
                report(Status("downloading", message, round((done + arrived) / total, 2) if total else None))
            done += about.size or 0
    except RepositoryNotFoundError as error:
        raise NotLoaded(f"The model hub has no {repository}. Check the name.") from error
    except httpx2.HTTPError as error:
        cure = "Check the connection and try again: it goes on from where it stopped."
        raise NotLoaded(f"The download of {repository} did not finish. {cure} ({cause_of(error)})") from error
    except OSError as error:
        raise NotLoaded(f"The download cannot be saved in {folder}: {error.strerror or cause_of(error)}.") from error
    report(Status("loading", "Loading what was downloaded."))


def _about(url: str) -> HfFileMetadata | None:
    """None if there is no such file. A mirror says that with a plain 404."""
    try:
        return get_hf_file_metadata(url, timeout=_PATIENCE)
    except HfHubHTTPError as error:
        if isinstance(error, RepositoryNotFoundError) or error.response.status_code != 404:
            raise
        return None


def _arriving(url: str, about: HfFileMetadata, file: Path) -> Iterator[int]:
    """Yields the bytes so far. The hub's own download would start again after a restart, and this one goes on."""
    version = "".join(filter(str.isalnum, about.etag or ""))[:16]
    part, fruitless = file.with_name(f"{file.name}.{version}.part"), 0
    with part.open("ab") as saved:
        while (had := saved.tell()) != about.size:
            headers = {**build_hf_headers(), "Range": f"bytes={had}-", "Accept-Encoding": "identity"}
            try:
                with get_session().stream("GET", url, headers=headers, timeout=_PATIENCE) as response:
                    if response.status_code in (200, 416):  # the whole file, or what we had was too long
                        saved.truncate(saved.seek(0))
                    for data in response.raise_for_status().iter_bytes():
                        saved.write(data)
                        yield saved.tell()
                if about.size is None:
                    break
                if saved.tell() <= had and saved.tell() != about.size:
                    raise httpx2.ReadError("The file is shorter than the hub says.")
            except httpx2.TransportError:
                if (fruitless := fruitless + (saved.tell() <= had)) == _FRUITLESS_TRIES:
                    raise
    part.replace(file)
