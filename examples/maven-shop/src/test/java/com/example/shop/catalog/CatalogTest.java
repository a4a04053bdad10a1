package com.example.shop.catalog;

import static com.example.shop.Samples.KETTLE;
import static com.example.shop.Samples.MUG;
import static com.example.shop.Samples.TEA;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private final Catalog catalog = new Catalog();

    @BeforeEach
    void registerProducts() {
        List.of(KETTLE, MUG, TEA).forEach(catalog::register);
    }

    @Test
    void findsASkuInAnyCase() {
        assertEquals(MUG, catalog.find(" mug-1"));
    }

    @Test
    void reportsAnUnknownSku() {
        assertThrows(NoSuchElementException.class, () -> catalog.find("POT-1"));
    }

    @Test
    void refusesADuplicateSku() {
        assertThrows(IllegalArgumentException.class, () -> catalog.register(TEA));
    }

    @Test
    void searchListsTheCheapestFirst() {
        assertEquals(List.of(TEA, MUG), catalog.search("tea"));
    }
}
