"""Reads a PDF back with PDFium, as a browser would."""

from contextlib import closing

from pypdfium2 import PdfDocument


def page_texts(path):
    with closing(PdfDocument(path)) as document:
        return [page.get_textpage().get_text_bounded() for page in document]


def pdf_text(path):
    return "\f".join(page_texts(path))


def first_page_in_grey(path):
    with closing(PdfDocument(path)) as document:
        return document[0].render(scale=0.4, grayscale=True).to_numpy().copy()
