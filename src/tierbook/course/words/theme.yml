theme.menu: "Menu"
theme.back: "Back from {name}"
