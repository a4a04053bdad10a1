package com.example.shop.pricing;

import com.example.shop.cart.Cart;
import com.example.shop.money.Money;
import java.time.Clock;
import java.time.LocalDate;

public class Discounts {
    private static final int BULK_QUANTITY = 10;
    private static final int BULK_PERCENT = 5;

    private final Clock clock;

    public Discounts(Clock clock) {
        this.clock = clock;
    }

    /** Discounts do not stack: the customer gets the better one. The coupon may be null. */
    public Money bestFor(Cart cart, Coupon coupon) {
        Money bulk = bulkDiscount(cart);
        Money fromCoupon = coupon == null ? Money.ZERO : couponDiscount(cart, coupon);
        return bulk.isAtLeast(fromCoupon) ? bulk : fromCoupon;
    }

    private Money bulkDiscount(Cart cart) {
        Money discount = Money.ZERO;
        for (Cart.Line line : cart.lines()) {
            if (line.quantity() >= BULK_QUANTITY) {
                discount = discount.plus(line.total().percent(BULK_PERCENT));
            }
        }
        return discount;
    }

    private Money couponDiscount(Cart cart, Coupon coupon) {
        Money subtotal = cart.subtotal();
        if (!coupon.appliesTo(subtotal, LocalDate.now(clock))) {
            return Money.ZERO;
        }
        return subtotal.percent(coupon.percentOff());
    }
}
