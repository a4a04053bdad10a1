package com.example.shop.cart;

import com.example.shop.catalog.Product;
import com.example.shop.money.Money;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

public class Cart {
    private final Map<String, Line> lines = new LinkedHashMap<>();

    public Cart add(Product product) {
        return add(product, 1);
    }

    public Cart add(Product product, int quantity) {
        if (quantity < 1) {
            throw new IllegalArgumentException("Quantity must be positive: " + quantity);
        }
        lines.merge(product.sku(), new Line(product, quantity), Line::mergedWith);
        return this;
    }

    public void remove(Product product) {
        lines.remove(product.sku());
    }

    public List<Line> lines() {
        return List.copyOf(lines.values());
    }

    public boolean isEmpty() {
        return lines.isEmpty();
    }

    public Money subtotal() {
        return lines.values().stream().map(Line::total).reduce(Money.ZERO, Money::plus);
    }

    public record Line(Product product, int quantity) {
        public Money total() {
            return product.price().times(quantity);
        }

        public int weightInGrams() {
            return product.weightInGrams() * quantity;
        }

        Line mergedWith(Line other) {
            return new Line(product, quantity + other.quantity);
        }
    }
}
