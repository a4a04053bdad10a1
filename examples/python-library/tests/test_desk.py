import unittest
from datetime import date, timedelta

from library.catalog import Book, Catalog
from library.desk import Desk

MONDAY = date(2025, 3, 3)
ISBN = "0-14-143951-3"


class DeskTest(unittest.TestCase):
    def setUp(self):
        self.desk = Desk(Catalog([Book(ISBN, "Pride and Prejudice", 899)]))
        self.loan = self.desk.lend(ISBN, "m-1", MONDAY)

    def test_a_book_is_lent_once(self):
        with self.assertRaises(ValueError):
            self.desk.lend(ISBN, "m-2", MONDAY)

    def test_renewal_adds_two_weeks(self):
        self.loan.renew()
        self.assertEqual(self.loan.due, date(2025, 3, 31))

    def test_no_fine_within_the_grace_days(self):
        self.desk.take_back(ISBN, self.loan.due + timedelta(days=2))
        self.assertEqual(self.desk.balance("m-1"), "$0.00")

    def test_sundays_are_not_fined(self):
        self.desk.take_back(ISBN, self.loan.due + timedelta(days=7))
        self.assertEqual(self.desk.balance("m-1"), "$1.50")

    def test_a_fine_stops_at_the_price(self):
        self.desk.take_back(ISBN, self.loan.due + timedelta(days=365))
        self.assertEqual(self.desk.balance("m-1"), "$8.99")
