from datetime import timedelta

SUNDAY = 6


def is_open(day):
    return day.weekday() != SUNDAY


def next_open_day(day):
    while not is_open(day):
        day += timedelta(days=1)
    return day


def open_days_after(start, end):
    days = (start + timedelta(days=offset + 1) for offset in range((end - start).days))
    return sum(1 for day in days if is_open(day))
