package com.example.shop.shipping;

import com.example.shop.money.Money;
import java.util.Set;

public enum Zone {
    DOMESTIC("3.00", "1.00"),
    EUROPE("7.00", "2.50"),
    WORLD("15.00", "6.00");

    private static final Set<String> EUROPEAN_COUNTRIES = Set.of("AT", "BE", "DK", "ES", "FR", "IT", "NL", "PL");

    private final Money baseFee;
    private final Money ratePerKilogram;

    Zone(String baseFee, String ratePerKilogram) {
        this.baseFee = Money.of(baseFee);
        this.ratePerKilogram = Money.of(ratePerKilogram);
    }

    public static Zone ofCountry(String countryCode) {
        if (countryCode.equals("DE")) {
            return DOMESTIC;
        }
        return EUROPEAN_COUNTRIES.contains(countryCode) ? EUROPE : WORLD;
    }

    Money feeFor(Parcel parcel) {
        return baseFee.plus(ratePerKilogram.times(parcel.billableKilograms()));
    }
}
