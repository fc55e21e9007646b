"""The Columns dialog: a preview of a table, and every choice about how to read it. Each choice is tried at once."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from logreg_app.core.dataset import Name
from logreg_app.files.attempt import Attempt
from logreg_app.files.tables import Choices, Table
from logreg_app.text import Text, msg, tr
from logreg_app.ui import theme
from logreg_app.ui.dialogs.preview import Preview
from logreg_app.ui.inputs import Choice
from logreg_app.ui.tasks import Tasks
from logreg_app.ui.widgets import Button, Words, boxed, column, label, plain_tip, row, set_role, worded

_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK / GB18030",
    "big5": "Big5",
    "cp932": "Shift-JIS",
    "cp949": "EUC-KR",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
}
_NAME = Qt.ItemDataRole.UserRole
_Check = Qt.CheckState


class ColumnsDialog(QDialog):
    settled = Signal(object)  # an Attempt that has a dataset

    def __init__(self, parent: QWidget, tasks: Tasks, name: Name, tried: Attempt) -> None:
        super().__init__(parent)
        self.setObjectName("columnsDialog")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        worded(self, windowTitle=msg("Columns of “{name}”", name=name))
        self._tasks, self._tried, self._choices = tasks, tried, tried.choices
        self._accept_when_ready = False
        self._slow = QTimer(self, singleShot=True, interval=150)
        self._slow.timeout.connect(self._show_waiting)
        self.preview = Preview()
        self.features = worded(QListWidget(), accessibleName=msg("Features"))
        self.features.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Fusion's empty box cannot be seen on a dark ground.
        self.features.setStyleSheet(f"QListView::indicator:unchecked {{ border: 1px solid {theme.current().faint}; }}")
        self.features.itemChanged.connect(self._pick_features)
        self.status = label(wrap=True)
        self.status.setMinimumHeight(theme.px(42))
        self.open_button = Button(msg("Open"), self.accept, role="primary")
        self.pickers: dict[str, Choice] = {}  # by the field of Choices that each sets
        self._fields: dict[str, QWidget] = {}
        self._lay_out()
        self._show(tried)
        unanswered = (
            picker for picker in self.pickers.values() if picker.isVisibleTo(self) and picker.currentIndex() < 0
        )
        next(unanswered, self.pickers["label"]).setFocus()
        self.resize(theme.px(900), theme.px(500))

    def _field(self, matter: str, name: Text, options: list[tuple[Any, Words]] | None = None) -> QWidget:
        picker = self.pickers[matter] = Choice(name, options or ())
        picker.setPlaceholderText(tr("Choose…"))
        picker.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        picker.setMinimumContentsLength(8)
        picker.chosen.connect(partial(self._pick, matter))
        self._fields[matter] = boxed(column(label(name, "muted"), picker, spacing=3))
        return self._fields[matter]

    def _lay_out(self) -> None:
        roles = boxed(
            column(
                self._field("label", msg("Label (what to predict)")),
                self._field("positive", msg("Class 1 (y = 1)")),
                (column(label(msg("Features"), "muted"), (self.features, 1), spacing=3), 1),
                spacing=10,
            )
        )
        roles.setFixedWidth(theme.px(230))
        first_row: list[tuple[Any, Words]] = [(True, msg("Column names")), (False, msg("A sample"))]
        marks: list[tuple[Any, Words]] = [(None, msg("Automatic")), (".", msg("Point: 1.5")), (",", msg("Comma: 1,5"))]
        reading = row(
            (self._field("sheet", msg("Sheet")), 1),
            (self._field("encoding", msg("Encoding")), 1),
            (self._field("header", msg("The first row is"), first_row), 1),
            (self._field("decimal", msg("Decimal mark"), marks), 1),
            spacing=10,
        )
        body = row(roles, (column(reading, (self.preview, 1), spacing=10), 1), spacing=16)
        buttons = row((self.status, 1), 10, Button(msg("Cancel"), self.reject), self.open_button)
        self.setLayout(column((body, 1), buttons, spacing=10, margins=(16, 14, 16, 12)))
        self.open_button.setDefault(True)

    # Choosing

    def _pick(self, matter: str, value: Any) -> None:
        choices = replace(self._choices, **{matter: value})
        if matter == "label":
            others = tuple(name for name in choices.features or () if name != value)
            choices = replace(choices, positive=None, features=others or None)
        elif matter == "sheet":
            choices = Choices(sheet=value)
        elif matter in ("encoding", "header"):  # the columns may have other names now
            choices = replace(choices, label=None, positive=None, features=None)
        self._try(choices)

    def _pick_features(self) -> None:
        items = map(self.features.item, range(self.features.count()))
        ticked = tuple(item.data(_NAME) for item in items if item.checkState() == _Check.Checked)
        self._try(replace(self._choices, label=self._choices.label or self._tried.settled.label, features=ticked))

    def _try(self, choices: Choices) -> None:
        self._choices, self._accept_when_ready = choices, False
        self._slow.start()
        self._tasks.run("columns", partial(self._tried.again, choices), self._show)

    def accept(self) -> None:
        if self._tried.choices is not self._choices:
            self._accept_when_ready = True
        elif self._tried.dataset is not None:
            self.settled.emit(self._tried)
            super().accept()

    def done(self, result: int) -> None:
        self._tasks.cancel("columns")
        super().done(result)

    # Showing

    def _show_waiting(self) -> None:
        set_role(self.status, "muted")
        self.status.setText(tr("Reading…"))

    def _show(self, tried: Attempt) -> None:
        self._tried = tried
        self._slow.stop()
        self._show_reading(tried.table, tried.choices)
        self._show_roles(tried)
        set_role(self.status, "bad" if tried.error else "muted")
        self.status.setText(str(tried.error.message) if tried.error else _summary(tried))
        self.open_button.setEnabled(tried.dataset is not None)
        if self._accept_when_ready:
            self.accept()

    def _show_reading(self, table: Table | None, choices: Choices) -> None:
        if table and table.sheets:
            self.pickers["sheet"].set_options([(sheet, sheet) for sheet in table.sheets])
        workbook = self.pickers["sheet"].count() > 0
        self._fields["sheet"].setVisible(workbook)
        self._fields["encoding"].setVisible(not workbook and (table is None or table.encoding is not None))
        found = {"sheet": table.sheet, "encoding": table.encoding, "header": table.has_header} if table else {}
        other = {table.encoding: table.encoding.upper()} if table and table.encoding else {}
        self.pickers["encoding"].set_options(list((other | _ENCODINGS).items()))
        for matter in ("sheet", "encoding", "header", "decimal"):
            chosen, in_doubt = getattr(choices, matter), table is not None and matter in table.doubts
            self.pickers[matter].show_value(found.get(matter) if chosen is None and not in_doubt else chosen)

    def _show_roles(self, tried: Attempt) -> None:
        columns, settled = tried.table.columns if tried.table else (), tried.settled
        classes = next((each.values for each in columns if each.name == settled.label), ())
        for matter, names in (("label", [each.name for each in columns]), ("positive", classes)):
            self.pickers[matter].set_options([(name, name) for name in names])
            self.pickers[matter].show_value(getattr(settled, matter))
            self.pickers[matter].setEnabled(bool(names))
        usual = tuple(each.name for each, reason in zip(columns, tried.skipped, strict=True) if not reason)
        chosen = next(names for names in (tried.choices.features, settled.features, usual) if names is not None)
        features = {str(name) for name in chosen} - {settled.label}

        self.features.blockSignals(True)
        while self.features.count() > len(columns):
            self.features.takeItem(len(columns))
        for index, (each, reason) in enumerate(zip(columns, tried.skipped, strict=True)):
            item = self.features.item(index) or QListWidgetItem(self.features)
            item.setData(_NAME, each.name)
            item.setText(each.name)
            item.setToolTip(plain_tip(reason or each.name))
            item.setCheckState(_Check.Checked if each.name in features else _Check.Unchecked)
            flags = Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsSelectable
            item.setFlags(flags | Qt.ItemFlag.ItemIsEnabled if each.usable and each.name != settled.label else flags)
        self.features.blockSignals(False)
        self.preview.show_table(tried.table, settled.label, features)


def _summary(tried: Attempt) -> str:
    dataset = tried.dataset
    assert dataset is not None
    counts = tr(
        "Class 1 is “{one}” ({ones:,} of {count:,} samples), and class 0 is “{zero}”.",
        one=dataset.classes[1],
        ones=dataset.positives,
        count=len(dataset),
        zero=dataset.classes[0],
    )
    return "\n".join([counts, *(note.message for note in dataset.notes if note.code != "columns_skipped")])
