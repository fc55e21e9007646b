import json
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg_app import InputError
from logreg_app.core.dataset import Dataset
from logreg_app.core.examples import GENERATED
from logreg_app.core.notice import Diagnosis
from logreg_app.core.settings import Settings
from logreg_app.core.training import train
from logreg_app.files.parameters import parameters_json
from logreg_app.files.workspace_file import layout, load_workspace, save_fit, save_workspace
from logreg_app.state.workspace import Workspace
from logreg_app.text import LANGUAGES, Text, msg, set_language
from tests.core.oracles import needs_rlimits, overlapping, run_with_memory_cap

# Written by version 1 and never to be written again: every later version must still open it.
VERSION_1 = Path(__file__).with_name("version_1.logreg")


def step(workspace, count):
    workspace.seek(workspace.run.last)
    fit = workspace.fit
    if fit.problem.trainable:
        for point, tested in train(fit.problem, fit.settings, fit.trained_theta, fit.iteration, fit.iteration + count):
            fit.history.append(point.theta, point.log_likelihood, tested)
    workspace.seek(workspace.run.last)


def opened(state):
    workspace = Workspace(GENERATED["empty"].dataset(), Settings())
    workspace.restore(state)
    return workspace


def spelled(name):
    return {code: name.in_language(code) for code in LANGUAGES} if isinstance(name, Text) else name


def contents(state):
    def of(segment):
        data, basis, history = segment.dataset, segment.basis, segment.history
        arrays = (data.x, data.y, data.ids, basis.mean, basis.std, basis.constant)
        arrays += (history.theta, history.log_likelihood, history.held_out)
        names = (*data.features, data.label, *data.classes, data.title, *(note.text for note in data.notes))
        bits = [(array.dtype, array.shape, array.tobytes()) for array in arrays]
        return bits, list(map(spelled, names)), [note.code for note in data.notes], segment.settings, history.first

    return [list(map(of, run.segments)) for run in (state.run, *state.kept)], state.cursor, state.threshold


def round_trip(path, state):
    save_workspace(path, state)
    loaded = load_workspace(path)
    assert contents(loaded) == contents(state)
    return loaded


ACTIONS = [
    lambda w, r: step(w, 3),
    lambda w, r: step(w, 1),
    lambda w, r: w.edit(w.dataset.added(r.normal(size=(r.integers(1, 4), 2)), r.random() < 0.5)),
    lambda w, r: len(w.dataset) and w.edit(w.dataset.moved(r.integers(len(w.dataset)), r.choice([0.0, -0.0], 2))),
    lambda w, r: len(w.dataset) and w.edit(w.dataset.flipped(r.integers(len(w.dataset)))),
    lambda w, r: w.edit(w.dataset.without(r.random(len(w.dataset)) < r.choice([0.1, 0.1, 0.6, 1]))),
    lambda w, r: w.edit(eta=r.random(), method=str(r.choice(["ascent", "sgd", "newton"])), l2=r.choice([0, 0.3])),
    lambda w, r: w.edit(degree=r.integers(1, 4), holdout=r.choice([0, 0.3]), standardize=bool(r.integers(2))),
    lambda w, r: w.edit(start=tuple(r.normal(size=len(w.fit.terms)))),
    lambda w, r: w.seek(int(r.integers(w.run.last + 1))),
    lambda w, r: len(w.kept) < 6 and w.keep(w.run.through(w.cursor)),
    lambda w, r: w.set_threshold(r.random()),
    lambda w, r: w.undo(),
]


@settings(max_examples=60)
@given(st.integers(0, 10**9))
def test_any_work_comes_back_bit_for_bit_and_carries_on_alike(tmp_path_factory, seed):
    random = np.random.default_rng(seed)
    workspace = Workspace(Dataset.of(*overlapping(20)), Settings())
    for action in random.integers(len(ACTIONS), size=random.integers(20)):
        ACTIONS[action](workspace, random)
        step(workspace, 1) if random.random() < 0.5 else None
    again = opened(round_trip(tmp_path_factory.getbasetemp() / "any.logreg", workspace.state))
    for each in (workspace, again):
        step(each, 2)
    assert contents(again.state) == contents(workspace.state)


def test_our_names_follow_the_language_and_the_users_stay_text(tmp_path):
    note = Diagnosis("rows_skipped", msg("Leave out {names}", names=("{0.__class__}",)))
    dataset = replace(GENERATED["images"].dataset(), label="{x}\n", title="\udcff.csv", notes=(note,))
    workspace = Workspace(dataset, Settings())
    step(workspace, 2)
    workspace.edit(dataset.flipped(0))
    set_language("zh")
    loaded = round_trip(tmp_path / "a.logreg", round_trip(tmp_path / "a.logreg", workspace.state))
    before, after = (segment.dataset for segment in loaded.run.segments)
    assert before.features == after.features
    assert str(after.features[0]) == "宽"
    set_language("en")
    assert (str(after.features[0]), after.notes[0].message) == ("width", "Leave out {0.__class__}")


def test_small_edits_of_large_data_add_little(tmp_path, monkeypatch):
    path, workspace = tmp_path / "a.logreg", Workspace(Dataset.of(*overlapping(20_000)), Settings())
    edits = [lambda d: d.added([1, 1], True), lambda d: d.without(7), lambda d: d.moved(9, 0), lambda d: d.flipped(3)]
    for edit in edits * 2:
        step(workspace, 1)
        workspace.edit(edit(workspace.dataset))
    workspace.keep(workspace.run.through(5))
    loaded = round_trip(path, workspace.state)
    size = workspace.dataset.nbytes
    assert path.stat().st_size < 1.03 * size
    assert loaded.kept[0].segments[2].dataset is loaded.run.segments[2].dataset
    assert np.shares_memory(*(segment.dataset.x for segment in loaded.run.segments[-2:]))

    # Past the most that a file may unfold to, datasets are stored whole, so that it still opens.
    monkeypatch.setattr(layout, "MOST_PATCHED_BYTES", 3.5 * size)
    with pytest.raises(InputError, match="damaged"):
        load_workspace(path)
    round_trip(path, workspace.state)


@pytest.mark.parametrize(("method", "cursor"), [("ascent", 3), ("sgd", 0)])
def test_a_fit_from_mid_run_becomes_a_run_from_zero(tmp_path, method, cursor):
    workspace = Workspace(Dataset.of(*overlapping()), Settings(method))
    step(workspace, 4)
    workspace.edit(eta=0.01)
    step(workspace, 3)
    save_fit(tmp_path / "a.logreg", workspace.fit)
    again = opened(load_workspace(tmp_path / "a.logreg"))
    assert (again.cursor, again.fit.theta.tolist()) == (cursor, workspace.fit.theta.tolist())


def test_a_version_1_file_opens():
    workspace = opened(load_workspace(VERSION_1))
    assert (workspace.cursor, workspace.run.last, workspace.threshold, len(workspace.kept)) == (5, 7, 0.4, 1)
    assert [len(segment.dataset) for segment in workspace.run.segments] == [24, 25, 25]
    assert workspace.settings == Settings("sgd", 0.02, l2=0.5, batch_size=4, start=(0.5, 0.2, 1.0), holdout=0.25)
    assert (workspace.dataset.x[-1].tolist(), workspace.dataset.ids[-1]) == ([300, 310], 24)
    assert workspace.fit.trained_theta.tolist() == [0.34036888846466695, 0.6553369702237699, 0.2545867057798904]
    assert workspace.fit.point.log_likelihood == pytest.approx(workspace.fit.log_likelihood)
    assert workspace.dataset.features[1].in_language("zh") == "高"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda old: b"", "not a workspace"),
        (lambda old: b"x,y\n1,0\n", "not a workspace"),
        (lambda old: old.replace(b"workspace 1", b"workspace 2"), "later version"),
        (lambda old: old[:-1], "damaged"),
        (lambda old: old + b"\n", "damaged"),
        (lambda old: old.replace(b"width", b"wodth"), "damaged"),
        (lambda old: old.replace(b"{", b"[" * 100_000, 1), "damaged"),
        (None, "does not exist"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, change, cause):
    path = tmp_path / "mine.logreg"
    if change:
        path.write_bytes(change(VERSION_1.read_bytes()))
    with pytest.raises(InputError, match=f"mine.logreg.*{cause}"):
        load_workspace(path)


def test_no_changed_byte_goes_unnoticed(tmp_path):
    whole = VERSION_1.read_bytes()
    for at in range(0, len(whole), 13):
        (tmp_path / "a").write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
        with pytest.raises(InputError):
            load_workspace(tmp_path / "a")


def taken_apart(path):
    signature, manifest, arrays = path.read_bytes()[:-4].split(b"\n", 2)
    return signature, json.loads(manifest), bytearray(arrays)


def sealed(signature, manifest, arrays):
    content = b"\n".join([signature, json.dumps(manifest).encode(), arrays])
    return content + zlib.crc32(content).to_bytes(4, "little")


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node) if isinstance(node, list) else ():
        yield node, key
        yield from places(child)


ODD_VALUES = [None, True, -1, 0, 1, 2, 24, 10**30, 1e300, float("nan"), "", "newton", "{x}", [], [1], {}, {"fr": "a"}]


@settings(max_examples=300)
@given(st.integers(0, 10**9))
def test_a_mangled_file_with_a_right_checksum_is_usable_or_refused(tmp_path_factory, seed):
    random = np.random.default_rng(seed)
    signature, manifest, arrays = taken_apart(VERSION_1)
    if random.random() < 0.6:
        every = list(places(manifest))
        node, key = every[random.integers(len(every))]
        node[key] = ODD_VALUES[random.integers(len(ODD_VALUES))]
    else:
        at = random.integers(len(arrays) - 8)
        arrays[at : at + 8] = [b"\xff" * 8, b"\x7f" * 8, bytes(8), random.bytes(8)][random.integers(4)]
    path = tmp_path_factory.getbasetemp() / "mangled.logreg"
    path.write_bytes(sealed(signature, manifest, arrays))
    try:
        workspace = opened(load_workspace(path))
    except InputError:
        return
    for segment in workspace.run.segments:
        workspace.seek(segment.history.first)
        assert parameters_json(workspace.fit)


@needs_rlimits
def test_sizes_are_checked_before_the_memory_is_spent(tmp_path):
    save_workspace(tmp_path / "small", Workspace(Dataset.of(*overlapping()), Settings()).state)
    claims = [(2_000_001, 2, 1), (60, 100, 1), (2_000_000, 30, 1), (60, 2, 1_000_002), (2_000_000, 20, 1_000_000)]
    for number, (rows, features, iterations) in enumerate(claims):
        signature, manifest, arrays = taken_apart(tmp_path / "small")
        manifest["datasets"][0] |= {"rows": rows, "features": ["x"] * features}
        manifest["runs"][0][0]["rows"] = iterations
        (tmp_path / f"{number}.logreg").write_bytes(sealed(signature, manifest, arrays))
    refusals = run_with_memory_cap(f"""
import pathlib
for path in sorted(pathlib.Path({str(tmp_path)!r}).glob("*.logreg")):
    try:
        load_workspace(path)
    except logreg_app.InputError as error:
        print(error)
""")
    causes = ["limit of 2,000,000", "limit of 100 terms", "limit of 50,000,000", "limit of 1,000,000", "damaged"]
    assert all(cause in refusal for cause, refusal in zip(causes, refusals, strict=True))
