from dataclasses import dataclass


@dataclass(frozen=True)
class Book:
    isbn: str
    title: str
    price_cents: int


def normalise_isbn(isbn):
    return isbn.replace("-", "").upper()


class Catalog:
    def __init__(self, books=()):
        self._books = {}
        for book in books:
            self.add(book)

    def add(self, book):
        self._books[normalise_isbn(book.isbn)] = book

    def find(self, isbn):
        try:
            return self._books[normalise_isbn(isbn)]
        except KeyError as error:
            raise LookupError(f"No book has the ISBN {isbn}") from error

    def search(self, text):
        """The books whose title holds the text, in any case."""

        def matches(book):
            return text.lower() in book.title.lower()

        return sorted(filter(matches, self._books.values()), key=lambda book: book.title)
