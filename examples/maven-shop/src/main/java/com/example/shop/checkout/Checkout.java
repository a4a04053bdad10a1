package com.example.shop.checkout;

import com.example.shop.cart.Cart;
import com.example.shop.inventory.Inventory;
import com.example.shop.money.Money;
import com.example.shop.pricing.Coupon;
import com.example.shop.pricing.Discounts;
import com.example.shop.shipping.ShippingCalculator;

public class Checkout {
    private final Inventory inventory;
    private final Discounts discounts;
    private final ShippingCalculator shipping;
    private int lastOrderNumber;

    public Checkout(Inventory inventory, Discounts discounts, ShippingCalculator shipping) {
        this.inventory = inventory;
        this.discounts = discounts;
        this.shipping = shipping;
    }

    public Order placeOrder(Cart cart, String countryCode) {
        return placeOrder(cart, countryCode, null);
    }

    public Order placeOrder(Cart cart, String countryCode, Coupon coupon) {
        if (cart.isEmpty()) {
            throw new IllegalStateException("The cart is empty");
        }
        Money discount = discounts.bestFor(cart, coupon);
        Money shippingFee = shipping.quote(cart, countryCode);
        inventory.reserve(cart);
        return new Order(++lastOrderNumber, cart.subtotal(), discount, shippingFee);
    }
}
