package com.example.shop.money;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** An amount in euros, held as whole cents. */
public record Money(long cents) implements Comparable<Money> {
    public static final Money ZERO = new Money(0);

    public Money {
        if (cents < 0) {
            throw new IllegalArgumentException("Negative amount: " + cents);
        }
    }

    public static Money of(String amount) {
        return new Money(new BigDecimal(amount).movePointRight(2).longValueExact());
    }

    public Money plus(Money other) {
        return new Money(Math.addExact(cents, other.cents));
    }

    /** Stops at zero. */
    public Money minus(Money other) {
        return new Money(Math.max(0, cents - other.cents));
    }

    public Money times(int factor) {
        return new Money(Math.multiplyExact(cents, factor));
    }

    public Money percent(int percent) {
        BigDecimal share = BigDecimal.valueOf(cents * percent, 2);
        return new Money(share.setScale(0, RoundingMode.HALF_UP).longValueExact());
    }

    public boolean isAtLeast(Money other) {
        return compareTo(other) >= 0;
    }

    @Override
    public int compareTo(Money other) {
        return Long.compare(cents, other.cents);
    }

    @Override
    public String toString() {
        return "EUR " + BigDecimal.valueOf(cents, 2);
    }
}
