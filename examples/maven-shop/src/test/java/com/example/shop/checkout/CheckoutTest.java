package com.example.shop.checkout;

import static com.example.shop.Samples.CLOCK;
import static com.example.shop.Samples.KETTLE;
import static com.example.shop.Samples.MUG;
import static com.example.shop.Samples.TEA;
import static com.example.shop.Samples.TEN_PERCENT_OFF;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.example.shop.cart.Cart;
import com.example.shop.inventory.Inventory;
import com.example.shop.money.Money;
import com.example.shop.pricing.Discounts;
import com.example.shop.shipping.ShippingCalculator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CheckoutTest {
    private final Inventory inventory = new Inventory();
    private final Checkout checkout = new Checkout(inventory, new Discounts(CLOCK), new ShippingCalculator());

    @BeforeEach
    void fillTheShelves() {
        List.of(TEA, MUG, KETTLE).forEach(product -> inventory.restock(product, 20));
    }

    @Test
    void totalIncludesShipping() {
        assertEquals(Money.of("12.00"), checkout.placeOrder(new Cart().add(MUG), "DE").total());
    }

    @Test
    void couponLowersTheGoodsButNotTheShipping() {
        Order order = checkout.placeOrder(new Cart().add(KETTLE).add(MUG), "NL", TEN_PERCENT_OFF);
        assertEquals(Money.of("55.20"), order.total());
    }

    @Test
    void takesTheGoodsOutOfStock() {
        checkout.placeOrder(new Cart().add(TEA, 3), "DE");
        assertEquals(17, inventory.available(TEA));
    }

    @Test
    void numbersOrdersInSequence() {
        checkout.placeOrder(new Cart().add(TEA), "DE");
        assertEquals("ORD-00002", checkout.placeOrder(new Cart().add(MUG), "DE").reference());
    }

    @Test
    void refusesAnEmptyCart() {
        assertThrows(IllegalStateException.class, () -> checkout.placeOrder(new Cart(), "DE"));
    }
}
