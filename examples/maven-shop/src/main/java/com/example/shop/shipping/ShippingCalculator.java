package com.example.shop.shipping;

import com.example.shop.cart.Cart;
import com.example.shop.money.Money;

public class ShippingCalculator {
    private static final Money FREE_SHIPPING_FROM = Money.of("100.00");

    public Money quote(Cart cart, String countryCode) {
        Parcel parcel = Parcel.pack(cart);
        if (parcel.isTooHeavy()) {
            throw new IllegalArgumentException("The order is too heavy for one parcel");
        }
        Zone zone = Zone.ofCountry(countryCode);
        return shipsFree(cart, zone) ? Money.ZERO : zone.feeFor(parcel);
    }

    private boolean shipsFree(Cart cart, Zone zone) {
        return zone == Zone.DOMESTIC && cart.subtotal().isAtLeast(FREE_SHIPPING_FROM);
    }
}
