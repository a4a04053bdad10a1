package com.example.shop.catalog;

import com.example.shop.money.Money;

public record Product(String sku, String name, Money price, int weightInGrams) {
    public Product {
        if (weightInGrams <= 0) {
            throw new IllegalArgumentException(sku + " needs a weight");
        }
    }
}
