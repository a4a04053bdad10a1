package com.example.shop.inventory;

import static com.example.shop.Samples.MUG;
import static com.example.shop.Samples.TEA;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.example.shop.cart.Cart;
import org.junit.jupiter.api.Test;

class InventoryTest {
    private final Inventory inventory = new Inventory();

    @Test
    void restockingAddsUp() {
        inventory.restock(TEA, 2);
        inventory.restock(TEA, 3);
        assertEquals(5, inventory.available(TEA));
    }

    @Test
    void reservesTheLastItem() {
        inventory.restock(MUG, 1);
        inventory.reserve(new Cart().add(MUG));
        assertEquals(0, inventory.available(MUG));
    }

    @Test
    void reservesNothingWhenOneLineIsShort() {
        inventory.restock(TEA, 5);
        Cart cart = new Cart().add(TEA).add(MUG);
        assertThrows(Inventory.OutOfStockException.class, () -> inventory.reserve(cart));
        assertEquals(5, inventory.available(TEA));
    }
}
