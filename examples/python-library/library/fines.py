from .opening import open_days_after

CENTS_PER_DAY = 25
GRACE_DAYS = 2


def chargeable_days(due, returned):
    late_days = open_days_after(due, returned)
    if late_days < GRACE_DAYS:
        return 0
    return late_days


def fine_for(loan, returned):
    """A fine never exceeds the price of the book."""
    cents = chargeable_days(loan.due, returned) * CENTS_PER_DAY
    return min(cents, loan.book.price_cents)


def format_cents(cents):
    return f"${cents // 100}.{cents % 100:02d}"
