<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="scenery" columns="6" tilewidth="128" tileheight="128" tilecount="30" backgroundcolor="#1a2230">
 <image source="scenery.png" width="768" height="640" />
 <tile id="0" type="landmark" />
 <tile id="1" type="landmark" />
 <tile id="2" type="landmark" />
 <tile id="3" type="landmark" />
 <tile id="4" type="landmark" />
 <tile id="5" type="landmark" />
 <tile id="6" type="landmark" />
 <tile id="7" type="landmark" />
 <tile id="8" type="landmark" />
 <tile id="9" type="landmark" />
 <tile id="10" type="landmark" />
 <tile id="11" type="landmark" />
 <tile id="12" type="landmark" />
 <tile id="13" type="landmark" />
 <tile id="14" type="landmark" />
 <tile id="15" type="landmark" />
 <tile id="16" type="landmark" />
 <tile id="17" type="landmark" />
 <tile id="18" type="landmark" />
 <tile id="19" type="landmark" />
 <tile id="20" type="landmark" />
 <tile id="21" type="landmark" />
 <tile id="22" type="landmark" />
 <tile id="23" type="landmark" />
 <tile id="24" type="landmark" />
 <tile id="25" type="landmark" />
</tileset>
