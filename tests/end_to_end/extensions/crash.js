throw new Error("this extension can't start");
