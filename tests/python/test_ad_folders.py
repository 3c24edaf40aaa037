"""Which files of a folder are ads."""

import pytest

import agelens
from agelens import InputError
from agelens.load.documents import ad_files
from helpers import made_up_vectors, write_vectors

TEXT = "We want a careful, dependable driver who can lift boxes and learn new routes quickly every week."


def write_ads(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"{TEXT} {name}")


def test_a_linked_folder_is_read_once_and_loops_end(tmp_path):
    write_ads(tmp_path, "ads/a.txt", "ads/sub/b.txt", "elsewhere/c.txt", "not_an_ad.txt")
    ads = tmp_path / "ads"
    for link, target in {"linked": "elsewhere", "twice": "elsewhere", "sub/loop": "ads", "up": "."}.items():
        (ads / link).symlink_to(tmp_path / target)
    assert ad_files(ads) == [ads / "a.txt", ads / "linked/c.txt", ads / "sub/b.txt"]


def test_a_broken_link_is_not_passed_over(tmp_path):
    write_ads(tmp_path, "a.txt")
    (tmp_path / "march").symlink_to(tmp_path / "unplugged")
    with pytest.raises(InputError, match='"march", a link that leads nowhere'):
        ad_files(tmp_path)


def test_what_a_run_wrote_is_no_ad(tmp_path, monkeypatch):
    vectors = write_vectors(tmp_path / "vectors.txt", made_up_vectors([TEXT], 8, seed=1))
    ads = tmp_path / "ads"
    write_ads(ads, "a.txt", "tables/b.html", "shards/c.txt")
    mine = ad_files(ads)
    monkeypatch.chdir(ads)
    agelens.run(ads=".", vectors=vectors, out=".")
    assert (ads / "report.html").exists()
    assert ad_files(ads) == mine
    assert ad_files(tmp_path) == [*mine, vectors]  # as when --out is a subfolder
    built = (ads / "agelens.duckdb").stat().st_mtime_ns
    agelens.run(ads=".", vectors=vectors, out=".")
    assert (ads / "agelens.duckdb").stat().st_mtime_ns == built
