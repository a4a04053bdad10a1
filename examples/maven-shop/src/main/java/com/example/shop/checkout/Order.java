package com.example.shop.checkout;

import com.example.shop.money.Money;

public record Order(int number, Money subtotal, Money discount, Money shipping) {
    public Money total() {
        return subtotal.minus(discount).plus(shipping);
    }

    public String reference() {
        return String.format("ORD-%05d", number);
    }
}
