package com.example.shop.inventory;

import com.example.shop.cart.Cart;
import com.example.shop.catalog.Product;
import java.util.HashMap;
import java.util.Map;

public class Inventory {
    private final Map<String, Integer> stock = new HashMap<>();

    public void restock(Product product, int quantity) {
        stock.merge(product.sku(), quantity, Integer::sum);
    }

    public int available(Product product) {
        return stock.getOrDefault(product.sku(), 0);
    }

    /** Takes every line or none. */
    public void reserve(Cart cart) {
        for (Cart.Line line : cart.lines()) {
            if (available(line.product()) < line.quantity()) {
                throw new OutOfStockException(line.product());
            }
        }
        cart.lines().forEach(line -> stock.merge(line.product().sku(), -line.quantity(), Integer::sum));
    }

    public static class OutOfStockException extends RuntimeException {
        OutOfStockException(Product product) {
            super(product.name() + " is out of stock");
        }
    }
}
