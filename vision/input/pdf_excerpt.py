"""Takes pages out of a PDF, looking as they did when they were read, and ready to be drawn on.

Viewers paint form fields and other annotations over a page's content, so these become content themselves.
PDFium's own copying and flattening both lose track of which layers are hidden, so pypdf does that part.
"""

import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from pypdf import PageObject, PdfReader, PdfWriter, Transformation
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, StreamObject

from vision.input.pdfium import opened, pixels_of, saved

_HIDDEN, _NOT_ON_SCREEN = 2, 32
"""Flags of an annotation."""


def excerpt(data: bytes, numbers: Sequence[int]) -> bytes:
    """Pages count from 1."""
    reader, writer = PdfReader(io.BytesIO(_as_shown(data, numbers))), PdfWriter()
    for number in numbers:
        original = reader.pages[number - 1]
        # Annotations and article threads lead to other pages, which would be copied with them.
        page = writer.add_page(original, excluded_keys=("/Annots", "/B", "/AA"))
        annotations = [each.get_object() for each in _entry(original, "/Annots", list)]
        annotations = [each for each in annotations if isinstance(each, DictionaryObject)]
        _flatten(annotations, page, writer)
        links = [each for each in annotations if _is_web_link(each)]
        page[NameObject("/Annots")] = ArrayObject(
            writer._add_object(link.clone(writer, ignore_fields=("/P", "/AP"))) for link in links
        )
    if layers := _entry(reader.root_object, "/OCProperties", DictionaryObject):
        writer.root_object[NameObject("/OCProperties")] = layers.clone(writer)
    result = io.BytesIO()
    writer.write(result)
    return result.getvalue()


def _as_shown(data: bytes, numbers: Sequence[int]) -> bytes:
    """Repaired and decrypted, and with the appearances that PDFium makes for annotations that have none."""
    with opened(data) as pdf:
        for number in numbers:
            page = pdf[number - 1]
            pixels_of(page, 1 / max(page.get_size()))
            page.close()
        return saved(pdf)


def _flatten(annotations: Sequence[DictionaryObject], page: PageObject, writer: PdfWriter) -> None:
    # Pages may share their resources, so each gets a copy to add to.
    resources = DictionaryObject(_entry(page, "/Resources", DictionaryObject))
    forms, layers = (
        DictionaryObject(_entry(resources, key, DictionaryObject)) for key in ("/XObject", "/Properties")
    )
    commands = []
    for annotation in annotations:
        appearance = _appearance(annotation)
        if appearance is None or (matrix := _placement(appearance, annotation)) is None:
            continue
        name = NameObject(f"/Annotation{len(forms)}")
        while name in forms or name in layers:
            name = NameObject(f"{name}x")
        appearance[NameObject("/Subtype")] = NameObject("/Form")
        forms[name] = appearance.clone(writer).indirect_reference
        command = f"q {matrix} cm {name} Do Q"
        if "/OC" in annotation:
            layers[name] = annotation.raw_get("/OC").clone(writer)
            command = f"/OC {name} BDC {command} EMC"
        commands.append(command)
    if commands:
        resources.update({NameObject("/XObject"): forms, NameObject("/Properties"): layers})
        page[NameObject("/Resources")] = resources
        contents = _entry(page, "/Contents", list) or (
            [page.raw_get("/Contents")] if "/Contents" in page else []
        )
        before, after = (_stream(text, writer) for text in ("q\n", "\nQ\n" + "\n".join(commands)))
        page[NameObject("/Contents")] = ArrayObject([before, *contents, after])


def _appearance(annotation: DictionaryObject) -> StreamObject | None:
    if _entry(annotation, "/F", int) & (_HIDDEN | _NOT_ON_SCREEN) or annotation.get("/Subtype") == "/Popup":
        return None
    normal = _entry(_entry(annotation, "/AP", DictionaryObject), "/N", DictionaryObject)
    if not isinstance(normal, StreamObject):
        # A tick box has one for each of its states.
        normal = _entry(normal, _entry(annotation, "/AS", str), DictionaryObject)
    return normal if isinstance(normal, StreamObject) else None


def _placement(appearance: StreamObject, annotation: DictionaryObject) -> str | None:
    """The matrix that fits an appearance, once turned by its own matrix, to the annotation's rectangle."""
    box, place = _numbers(appearance, "/BBox"), _numbers(annotation, "/Rect")
    own: Any = _numbers(appearance, "/Matrix")
    if len(box) != 4 or len(place) != 4:
        return None
    turn = Transformation(own) if len(own) == 6 else Transformation()
    corners = np.array([turn.apply_on((x, y)) for x in box[::2] for y in box[1::2]])
    target = np.reshape(place, (2, 2))
    if not np.ptp(corners, axis=0).all():
        return None
    scale = np.ptp(target, axis=0) / np.ptp(corners, axis=0)
    x, y = target.min(axis=0) - scale * corners.min(axis=0)
    return f"{scale[0]:f} 0 0 {scale[1]:f} {x:f} {y:f}"


def _is_web_link(annotation: DictionaryObject) -> bool:
    return annotation.get("/Subtype") == "/Link" and "/URI" in _entry(annotation, "/A", DictionaryObject)


def _stream(text: str, writer: PdfWriter) -> Any:
    stream = StreamObject()
    stream.set_data(text.encode())
    return writer._add_object(stream)


def _numbers(owner: DictionaryObject, key: str) -> list[float]:
    values = (each.get_object() for each in _entry(owner, key, list))
    return [float(value) for value in values if isinstance(value, int | float)]


def _entry(owner: DictionaryObject, key: str, kind: type) -> Any:
    """An empty value stands for one that is missing or of the wrong kind, as viewers forgive both."""
    value = owner[key] if key in owner else None  # noqa: SIM401 (`get` does not follow references)
    return value if isinstance(value, kind) else kind()
