package com.example.shop.shipping;

import com.example.shop.cart.Cart;

final class Parcel {
    private static final int GRAMS_PER_KILOGRAM = 1000;
    private static final int PACKAGING_GRAMS = 200;
    private static final int MAX_GRAMS = 30_000;

    private final int grams;

    private Parcel(int grams) {
        this.grams = grams;
    }

    static Parcel pack(Cart cart) {
        int contents = cart.lines().stream().mapToInt(Cart.Line::weightInGrams).sum();
        return new Parcel(contents + PACKAGING_GRAMS);
    }

    boolean isTooHeavy() {
        return grams > MAX_GRAMS;
    }

    int billableKilograms() {
        int kilograms = (int) Math.ceil(grams / GRAMS_PER_KILOGRAM);
        return Math.max(1, kilograms);
    }
}
