package com.example.shop.shipping;

import static com.example.shop.Samples.KETTLE;
import static com.example.shop.Samples.MUG;
import static com.example.shop.Samples.TEA;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.example.shop.cart.Cart;
import com.example.shop.money.Money;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShippingCalculatorTest {
    private final ShippingCalculator shipping = new ShippingCalculator();

    @ParameterizedTest
    @CsvSource({"DE, 4.00", "FR, 9.50", "JP, 21.00"})
    void lightParcelPaysTheMinimumOfItsZone(String country, String expected) {
        assertEquals(Money.of(expected), shipping.quote(new Cart().add(TEA), country));
    }

    @Test
    void packagingCountsTowardsTheWeight() {
        assertEquals(Money.of("5.00"), shipping.quote(new Cart().add(MUG, 4).add(TEA, 2), "DE"));
    }

    @Test
    void chargesForEveryStartedKilogram() {
        Cart cart = new Cart().add(KETTLE);
        assertEquals(Money.of("5.00"), shipping.quote(cart, "DE"));
    }

    @Test
    void largeDomesticOrderShipsFree() {
        assertEquals(Money.ZERO, shipping.quote(new Cart().add(KETTLE, 3), "DE"));
    }

    @Test
    void largeOrderAbroadPaysByWeight() {
        Cart cart = new Cart().add(KETTLE, 3);
        assertEquals(Money.of("19.50"), shipping.quote(cart, "FR"));
    }

    @Test
    void refusesAnOverweightParcel() {
        assertThrows(IllegalArgumentException.class, () -> shipping.quote(new Cart().add(KETTLE, 23), "DE"));
    }
}
