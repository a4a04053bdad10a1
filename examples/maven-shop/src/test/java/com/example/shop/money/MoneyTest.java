package com.example.shop.money;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

class MoneyTest {
    @Test
    void parsesEurosAndCents() {
        assertEquals(1250, Money.of("12.5").cents());
    }

    @Test
    void refusesNegativeAmounts() {
        assertThrows(IllegalArgumentException.class, () -> Money.of("-1.00"));
    }

    @Test
    void subtractionStopsAtZero() {
        assertEquals(Money.ZERO, Money.of("2.00").minus(Money.of("3.00")));
    }

    @Test
    void percentagesRoundHalfUp() {
        assertEquals(Money.of("0.23"), Money.of("4.50").percent(5));
    }

    @Test
    void printsTwoDecimals() {
        assertEquals("EUR 3.05", new Money(305).toString());
    }
}
