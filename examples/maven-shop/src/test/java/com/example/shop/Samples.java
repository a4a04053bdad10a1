package com.example.shop;

import com.example.shop.catalog.Product;
import com.example.shop.money.Money;
import com.example.shop.pricing.Coupon;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

public final class Samples {
    public static final Product TEA = new Product("TEA-1", "Green tea", Money.of("4.50"), 100);
    public static final Product MUG = new Product("MUG-1", "Tea mug", Money.of("8.00"), 400);
    public static final Product KETTLE = new Product("KET-1", "Steel kettle", Money.of("40.00"), 1300);

    public static final LocalDate TODAY = LocalDate.of(2025, 3, 14);
    public static final Clock CLOCK = Clock.fixed(Instant.parse("2025-03-14T12:00:00Z"), ZoneOffset.UTC);
    public static final Coupon TEN_PERCENT_OFF = new Coupon("SPRING", 10, Money.of("20.00"), TODAY);

    private Samples() {}
}
