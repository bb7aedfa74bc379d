"""What people hold, as boards to send. A batch is converted piece by piece, and never copied whole."""

from __future__ import annotations

import math
import os
import re
import sys
from collections.abc import Iterator, Mapping, Set
from typing import Any, TypeGuard

import numpy as np
from numpy.typing import NDArray

from ._bridge import FLOAT64S, INT8S, NO_ANSWER, NO_CELL, TEXTS, Column, flags_of

_SIZES = {size * size: size for size in range(4, 26)}  # by the number of cells
_PIECE = 1024  # boards; so many stay in the cache


class Boards:
    """A batch of strings, or of arrays of one shape."""

    def __init__(self, given: Any, name: str, box: object = None, puzzles: Boards | None = None) -> None:
        """With puzzles, these are their answers."""
        self.given, self.name, self._box, self._puzzles = given, name, box, puzzles
        self.rows, self.is_single = _rows_of(given, name), False
        self.shape: tuple[int, ...] = ()  # of one board; empty for strings
        self.size = 0
        if isinstance(self.rows, str | bytes):
            self.rows, self.is_single = [self.rows], True
        elif isinstance(self.rows, np.ndarray) and (self.rows.ndim > 1 or is_numbers(self.rows) and len(self)):
            self._set_shape(self.rows.shape)
        else:
            items = (item for piece in self.pieces() for item in self._items(piece))
            first = next((item for item in items if not _is_null(item)), "")
            if not isinstance(first, str | bytes):
                self._set_shape((len(self), *self._array(first).shape))

    def __len__(self) -> int:
        return len(self.rows)

    def pieces(self, count: int | None = None) -> Iterator[range]:
        """Parts the first so many boards. There is always a piece, so that keywords are checked."""
        count = len(self) if count is None else count
        return (range(start, min(count, start + _PIECE)) for start in range(0, max(1, count), _PIECE))

    def column(self, piece: range, exact: bool = False) -> Column:
        """Returns some boards to send. Exact keeps the value of a cell that is out of range."""
        if not self.shape:
            return Column(TEXTS, 0, _joined(self._items(piece)))
        cells = self._numbers(piece)
        missing = None
        if hasattr(cells, "mask"):  # a masked cell is a blank, and a masked answer is none
            mask = np.ma.getmaskarray(cells)
            cells, missing = np.where(mask, np.int8(-1), cells), mask.all(axis=tuple(range(1, mask.ndim)))
        sent = cells.astype("<f8", order="C") if exact else _narrowed(cells)
        if missing is not None and self._puzzles is not None:
            if missing.all():
                return Column()
            sent[missing] = NO_ANSWER
        return Column(FLOAT64S if exact else INT8S, self.size, sent.reshape(-1).view(np.uint8).data)

    def _items(self, piece: range) -> Any:
        items = getattr(self.rows, "iloc", self.rows)[piece.start : piece.stop]
        if hasattr(items, "to_list"):
            # Polars would make a Python object of each cell in a list.
            return items.to_numpy() if self.shape else items.to_list()
        return items

    def _numbers(self, piece: range) -> NDArray[Any]:
        items = self._items(piece)
        if is_numbers(items):
            return items
        boards = [np.full(self.shape, NO_CELL) if _is_null(item) else self._array(item) for item in items]
        for index, board in zip(piece, boards, strict=True):
            if board.shape != self.shape:
                raise ValueError(f"{self.name}[{index}] has the shape {board.shape}, but the boards before it have {self.shape}")
        return np.array(boards)

    def _array(self, item: Any) -> NDArray[Any]:
        """Returns a board, or part of one, as numbers. None is a blank, as null is to the command."""
        try:
            array = _as_array(item)
            if array.dtype.kind == "O":
                array = np.array(array.tolist())  # a column of lists of rows holds arrays of arrays
                cells = [-1 if cell is None else math.nan if _is_null(cell) else cell for cell in array.flat]
                array = np.array(cells, float).reshape(array.shape)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{self.name} has a board that is no array of numbers with rows of one length: {error}") from None
        if not is_numbers(array):
            raise ValueError(f"{self.name} has cells of the type {array.dtype}, want numbers, or one string for each board")
        return array

    def _set_shape(self, shape: tuple[int, ...]) -> None:
        is_square = len(shape) == 2 and shape[0] == shape[1] and shape[0] ** 2 in _SIZES
        if len(shape) == 1 and shape[0] in _SIZES or is_square and self._is_one_board():
            self.rows, self.is_single, shape = self._array(self.rows)[np.newaxis], True, (1, *shape)
        self.shape = shape[1:]
        self.size = _SIZES.get(math.prod(self.shape), 0)
        if not self.size or self.shape not in ((self.size**2,), (self.size, self.size)):
            raise ValueError(f"{self.name} has the shape {shape}{_advice(shape, self.name)}")

    def _is_one_board(self) -> bool:
        """Tells a board of 16 rows from 16 boards of 16 cells, and likewise for 25."""
        small = _SIZES.get(len(self))
        if not small:
            return True
        if self._puzzles is not None:
            return len(self._puzzles) == 1
        if self._box is not None:
            return math.prod(map(int, re.findall(rb"\d+", flags_of(box=self._box)))) != small
        cells = self._array(self.rows)
        filled, large = cells > 0, cells > small + 1  # which is a digit in shifted tokens
        if small == 5 or 2 * large.sum() > filled.sum():  # 5x5 boards need a box
            return True
        if large.any() or not filled.any(axis=1).all():
            raise ValueError(f'{self.name} may be one 16x16 board or sixteen of 4x4; say which with box="4x4" or box="2x2"')
        return False

    def restore(self, boards: Any) -> Any:
        """Returns a list of strings, or an array with a row for each board, in the form that was given."""
        given = self.given
        if self.shape:
            boards = boards.reshape(self.shape if self.is_single else (len(self), *self.shape))
        elif self.is_single:
            return boards[0].encode() if isinstance(given, bytes) else boards[0]
        if _is_instance(given, "torch", "Tensor"):
            return sys.modules["torch"].from_numpy(boards).to(given)
        if _is_instance(given, "pandas", "DataFrame"):
            return type(given)(boards, index=given.index, columns=given.columns).astype(given.dtypes)
        if _is_instance(given, "polars", "DataFrame"):
            return type(given)(boards, schema=given.schema, orient="row")
        if _is_instance(given, "polars", "Series"):
            return type(given)(given.name, boards).cast(given.dtype if self.shape else str)
        if hasattr(given, "__array__") and not _is_series(given):
            return boards if self.shape else np.array(boards, self.rows.dtype.kind)
        boards = boards.tolist() if self.shape else boards
        return type(given)(boards, index=given.index, name=given.name) if _is_series(given) else boards


def is_numbers(value: object) -> TypeGuard[NDArray[Any]]:
    return isinstance(value, np.ndarray) and value.dtype.kind in "iuf"


def _is_series(value: object) -> bool:
    return _is_instance(value, "pandas", "Series") or _is_instance(value, "polars", "Series")


def _is_instance(value: object, module: str, name: str) -> bool:
    """Imports nothing: a value can only be of a module that is loaded."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_null(item: object) -> bool:
    return item is None or isinstance(item, float) and math.isnan(item) or item is getattr(sys.modules.get("pandas"), "NA", None)


def _as_array(value: Any) -> NDArray[Any]:
    if isinstance(value, np.ndarray) and hasattr(value, "mask"):
        return value
    if hasattr(value, "detach"):  # a tensor, which may be on a GPU or have a gradient
        tensor = value.detach().cpu()
        try:
            value = tensor.numpy()
        except TypeError:  # NumPy has no bfloat16
            value = tensor.float().numpy()
    return np.asarray(value)


def _rows_of(given: Any, name: str) -> Any:
    """Returns a string, or something that can be sliced."""
    if isinstance(given, str | bytes | list | tuple) or _is_series(given):
        return given
    if isinstance(given, os.PathLike):
        raise TypeError(f"{name} is a path; read it with load")
    if hasattr(given, "__array__") or hasattr(given, "detach"):
        array = _as_array(given)
        return array if array.ndim else _rows_of(array.item(), name)
    if isinstance(given, Mapping | Set) or not np.iterable(given):
        raise TypeError(f"{name} is of the type {type(given).__name__}, want an array, a tensor, a string, a list or a column")
    return list(given)


def _advice(shape: tuple[int, ...], name: str) -> str:
    """Says what to do about a shape that is no batch of boards."""
    axis = None
    if len(shape) == 2 and shape[0] in _SIZES and 0 <= shape[1] - _SIZES[shape[0]] <= 2:
        axis, size = -1, _SIZES[shape[0]]
    elif len(shape) == 3 and shape[1] in _SIZES and shape[2] >= _SIZES[shape[1]]:
        axis, size = -1, _SIZES[shape[1]]
    elif len(shape) == 3 and shape[2] in _SIZES and shape[1] >= _SIZES[shape[2]]:
        axis, size = 1, _SIZES[shape[2]]
    elif len(shape) == 4 and 4 <= shape[1] == shape[2] <= shape[3]:
        axis, size = -1, shape[2]
    elif len(shape) == 4 and 4 <= shape[2] == shape[3] <= shape[1]:
        axis, size = 1, shape[2]
    if axis is None:
        return ", want (N, 81) or (N, 9, 9), or the like for another size from 4x4 to 25x25"
    more = {size: " + 1", size + 2: ", with shifted_tokens=True for HRM's tokens"}.get(shape[axis], "")
    if len(shape) == 4 and shape[1] == shape[3]:
        more += ", or argmax(1) + 1 if the digits are the first axis of a board"
    return f", as logits or one-hot boards do; pass {name}.argmax({axis}){more}"


def _narrowed(cells: NDArray[Any]) -> NDArray[np.int8]:
    """Returns a byte for each cell. One that does not fit becomes no cell, and never wraps round."""
    if cells.dtype.kind != "f" and 0 <= np.bitwise_or.reduce(cells, axis=None) < 128:
        return cells.astype(np.int8, order="C", copy=False)
    with np.errstate(invalid="ignore"):
        narrow = cells.astype(np.int8, order="C")
    narrow[(narrow != cells) | (narrow == NO_ANSWER)] = NO_CELL
    return narrow


def _joined(items: Any) -> bytes:
    try:
        text = "\0".join(items)
    except TypeError:
        text = None
    if text is None or text.count("\0") != len(items) - 1:
        texts = (
            "" if _is_null(item) else item.decode(errors="replace") if isinstance(item, bytes) else str(item) for item in items
        )
        text = "\0".join(each.replace("\0", "\ufffd") for each in texts)
    return text.encode(errors="surrogatepass")
