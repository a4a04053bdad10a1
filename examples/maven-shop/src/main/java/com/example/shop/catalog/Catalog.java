package com.example.shop.catalog;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;

public class Catalog {
    private final Map<String, Product> products = new HashMap<>();

    public void register(Product product) {
        if (products.putIfAbsent(normalize(product.sku()), product) != null) {
            throw new IllegalArgumentException("Duplicate SKU: " + product.sku());
        }
    }

    public Product find(String sku) {
        Product product = products.get(normalize(sku));
        if (product == null) {
            throw new NoSuchElementException("Unknown SKU: " + sku);
        }
        return product;
    }

    /** Cheapest first. */
    public List<Product> search(String words) {
        return products.values().stream()
                .filter(product -> normalize(product.name()).contains(normalize(words)))
                .sorted(Comparator.comparing(Product::price))
                .toList();
    }

    private static String normalize(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }
}
