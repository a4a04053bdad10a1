package com.example.shop.pricing;

import com.example.shop.money.Money;
import java.time.LocalDate;

public record Coupon(String code, int percentOff, Money minimumSpend, LocalDate lastDay) {
    public boolean appliesTo(Money spend, LocalDate day) {
        return !day.isAfter(lastDay) && spend.isAtLeast(minimumSpend);
    }
}
