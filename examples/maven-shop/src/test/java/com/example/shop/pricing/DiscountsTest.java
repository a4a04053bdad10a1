package com.example.shop.pricing;

import static com.example.shop.Samples.CLOCK;
import static com.example.shop.Samples.KETTLE;
import static com.example.shop.Samples.MUG;
import static com.example.shop.Samples.TEN_PERCENT_OFF;
import static com.example.shop.Samples.TODAY;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.shop.cart.Cart;
import com.example.shop.money.Money;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiscountsTest {
    private final Discounts discounts = new Discounts(CLOCK);

    @ParameterizedTest
    @CsvSource({"9, 0.00", "10, 4.00", "20, 8.00"})
    void bulkDiscountStartsAtTenItems(int quantity, String expected) {
        assertEquals(Money.of(expected), discounts.bestFor(new Cart().add(MUG, quantity), null));
    }

    @Test
    void couponIsValidOnItsLastDay() {
        assertEquals(Money.of("4.00"), discounts.bestFor(new Cart().add(KETTLE), TEN_PERCENT_OFF));
    }

    @Test
    void expiredCouponGivesNothing() {
        Coupon expired = new Coupon("WINTER", 10, Money.ZERO, TODAY.minusDays(1));
        assertEquals(Money.ZERO, discounts.bestFor(new Cart().add(KETTLE), expired));
    }

    @Test
    void couponNeedsItsMinimumSpend() {
        assertEquals(Money.ZERO, discounts.bestFor(new Cart().add(MUG), TEN_PERCENT_OFF));
    }

    @Test
    void discountsDoNotStack() {
        assertEquals(Money.of("8.00"), discounts.bestFor(new Cart().add(MUG, 10), TEN_PERCENT_OFF));
    }
}
