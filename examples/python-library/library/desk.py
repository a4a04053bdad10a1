from collections import defaultdict
from datetime import timedelta

from .fines import fine_for, format_cents
from .opening import next_open_day

LOAN_PERIOD = timedelta(days=14)
MAX_RENEWALS = 2


class Loan:
    def __init__(self, book, member, start):
        self.book = book
        self.member = member
        self.due = next_open_day(start + LOAN_PERIOD)
        self.renewals = 0

    @property
    def is_renewable(self):
        return self.renewals < MAX_RENEWALS

    def renew(self):
        if not self.is_renewable:
            raise ValueError(f"{self.book.title} cannot be renewed again")
        self.renewals += 1
        self.due = next_open_day(self.due + LOAN_PERIOD)


class Desk:
    def __init__(self, catalog):
        self._catalog = catalog
        self._loans = {}
        self._owed = defaultdict(int)

    def lend(self, isbn, member, today):
        book = self._catalog.find(isbn)
        if book in self._loans:
            raise ValueError(f"{book.title} is already on loan")
        self._loans[book] = Loan(book, member, today)
        return self._loans[book]

    def take_back(self, isbn, today):
        loan = self._loans.pop(self._catalog.find(isbn))
        self._owed[loan.member] += fine_for(loan, today)

    def balance(self, member):
        return format_cents(self._owed[member])
