package com.example.shop.cart;

import static com.example.shop.Samples.MUG;
import static com.example.shop.Samples.TEA;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.example.shop.money.Money;
import java.util.List;
import org.junit.jupiter.api.Test;

class CartTest {
    private final Cart cart = new Cart();

    @Test
    void mergesLinesOfTheSameProduct() {
        cart.add(TEA).add(TEA, 2);
        assertEquals(List.of(new Cart.Line(TEA, 3)), cart.lines());
    }

    @Test
    void sumsItsLines() {
        assertEquals(Money.of("17.00"), cart.add(TEA, 2).add(MUG).subtotal());
    }

    @Test
    void isEmptyOnceTheLastLineIsRemoved() {
        cart.add(MUG).remove(MUG);
        assertTrue(cart.isEmpty());
    }

    @Test
    void refusesAQuantityOfZero() {
        assertThrows(IllegalArgumentException.class, () -> cart.add(TEA, 0));
    }
}
