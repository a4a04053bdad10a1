import unittest

from library.catalog import Book, Catalog

CATALOG = Catalog([Book("0-14-143951-3", "Pride and Prejudice", 899), Book("0-14-143958-0", "Emma", 799)])


class CatalogTest(unittest.TestCase):
    def test_hyphens_in_an_isbn_do_not_matter(self):
        self.assertEqual(CATALOG.find("0141439580").title, "Emma")

    def test_an_unknown_isbn_is_refused(self):
        with self.assertRaises(LookupError):
            CATALOG.find("0")

    def test_search_ignores_case(self):
        self.assertEqual([book.title for book in CATALOG.search("EMM")], ["Emma"])
